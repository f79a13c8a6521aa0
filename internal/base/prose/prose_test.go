package prose_test

import (
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
)

func TestNumbersAreWrittenAsPeopleReadThem(t *testing.T) {
	for want, got := range map[string]string{
		"1 night":      prose.Count(1, "night"),
		"1,200 nights": prose.Count(1200, "night"),
		"10.0%":        prose.Percent(money.Share(995, 10000)),
		"10%":          prose.Span(money.Share(996, 10000), money.Share(1004, 10000)),
		"0.03–100%":    prose.Span(money.Share(3, 10000), 100*money.Point),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
