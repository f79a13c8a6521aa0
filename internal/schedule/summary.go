package schedule

import (
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
)

var sourceNames = map[parity.Source]string{
	parity.Google:        "Google Hotels",
	parity.BookingEngine: "the booking engine",
	parity.SellerPage:    "the seller's page",
}

// Summary says in plain words how a run is going, or how it went.
func (r Run) Summary() string {
	switch r.Status {
	case Queued:
		return "Waiting to start."
	case Running:
		step := r.lastStep()
		return fmt.Sprintf("Reading %s through %s.", sourceNames[step.Reads], step.Title)
	case Failed:
		return prose.Capitalised(strings.TrimSuffix(r.Problem, ".")) + "."
	}

	prices := 0
	for _, step := range r.Steps {
		prices += step.Prices
	}

	summary := "Read " + prose.Count(prices, "price") + "."
	if prices == 0 {
		summary = "Nothing is on sale for this stay."
	}
	if r.NightsNext > 0 {
		summary += fmt.Sprintf(" This arrival is now read for %d nights.", r.NightsNext)
	}
	return summary +
		countIfAny("New findings", r.Result.Opened) +
		countIfAny("Still undercut", r.Result.Updated) +
		countIfAny("Findings closed", r.Result.Closed)
}

func countIfAny(label string, count int) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(" %s: %d.", label, count)
}
