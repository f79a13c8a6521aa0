package schedule_test

import (
	"testing"

	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestAFailedRunIsSummedUpInASentence(t *testing.T) {
	for problem, want := range map[string]string{
		"this month's budget is used up":        "This month's budget is used up.",
		"The server stopped during this check.": "The server stopped during this check.",
	} {
		run := schedule.Run{Status: schedule.Failed, Progress: schedule.Progress{Problem: problem}}
		servertest.Equal(t, "the summary", run.Summary(), want)
	}
}
