package alert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// Attempt is one request in a delivery's log.
type Attempt struct {
	Number     int            `json:"number"`
	StartedAt  chrono.Instant `json:"startedAt"`
	DurationMs int            `json:"durationMs"`
	StatusCode int            `json:"statusCode,omitzero" doc:"The receiver's HTTP status, if it gave one."`
	Problem    string         `json:"problem,omitzero" doc:"Why it gave none. An e-mail that was taken has neither."`
}

// mayHaveArrived is false only for a refusal: after a time-out or a 5xx, the receiver may have the event.
func (a Attempt) mayHaveArrived() bool { return !isRefusal(a.StatusCode) }

func isRefusal(statusCode int) bool { return statusCode >= 300 && statusCode < 500 }

// line is the attempt as it is appended to the delivery's row, in the statement that stores its outcome.
func (a Attempt) line() string {
	text, _ := json.Marshal(&a) // its only text is our own, so it cannot fail
	return string(text) + "\n"
}

// attemptLog reads the column of lines.
type attemptLog []Attempt

// Scan keeps the last word on each attempt: one given up as interrupted may have been answered after all.
func (l *attemptLog) Scan(column any) error {
	byNumber := func(a Attempt, number int) int { return cmp.Compare(a.Number, number) }

	for line := range strings.Lines(fmt.Sprint(column)) {
		var attempt Attempt
		if err := json.Unmarshal([]byte(line), &attempt); err != nil {
			return fmt.Errorf("reading a delivery's log: %w", err)
		}

		if i, found := slices.BinarySearchFunc(*l, attempt.Number, byNumber); found {
			(*l)[i] = attempt
		} else {
			*l = slices.Insert(*l, i, attempt)
		}
	}
	return nil
}
