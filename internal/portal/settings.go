package portal

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
)

// configure ends a form that changes what the hotel's comparisons depend on. Read its fields first.
func (req *request) configure(monitors *monitor.Service, page, notice string, edit func(*hotel.Setup)) error {
	if req.fieldError != nil {
		return req.fieldError
	}
	if _, err := monitors.Configure(req.ctx, req.Actor, req.Hotel.ID, edit); err != nil {
		return err
	}
	return req.redirectWithNotice(req.At(page), "%s", notice)
}

// rowKey names an item of a setting by its content, so that a stale page cannot remove the wrong one.
func rowKey(item any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", item)))
}

// RowKey is what a form posts as "row" to name an item.
func (v *view) RowKey(item any) string { return rowKey(item) }

// errRecordChanged refuses a form about something that is no longer there.
var errRecordChanged = fault.New(fault.Invalid,
	"nothing was saved: this was changed or removed since you opened the page")

// postedRowIndex finds the item that the form names, or is -1.
func postedRowIndex[T any](req *request, items []T) int {
	return slices.IndexFunc(items, func(item T) bool { return rowKey(item) == req.text("row") })
}

// withoutPostedRow drops the item that the form names.
func withoutPostedRow[T any](req *request, items []T) []T {
	i := postedRowIndex(req, items)
	if i < 0 {
		return items
	}
	return slices.Delete(items, i, i+1)
}

// removePostedDefinitionOrMatch drops the match that the form names, or the definition with all its matches.
func removePostedDefinitionOrMatch[Definition, Match any](
	req *request, definitions *[]Definition, matches *[]Match, leadsTo func(Match, Definition) bool,
) {
	if i := postedRowIndex(req, *definitions); i >= 0 {
		*matches = slices.DeleteFunc(*matches, func(match Match) bool { return leadsTo(match, (*definitions)[i]) })
	}

	*definitions = withoutPostedRow(req, *definitions)
	*matches = withoutPostedRow(req, *matches)
}
