package portal

import (
	"net/url"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
)

// remedy leads to the page that puts something right. The zero value is none.
type remedy struct {
	Label string
	Path  string
}

// ObstacleRemedy is where a user removes what kept an offer from being compared.
func (v *view) ObstacleRemedy(outcome report.Outcome) remedy {
	obstacle := outcome.Obstacle

	switch obstacle.Kind {
	case parity.NoTaxRule:
		return remedy{Label: "Add your taxes and fees", Path: v.At(taxesPage)}
	case parity.NoExchangeRate:
		query := url.Values{"date": {obstacle.Rate.Day.String()}, "currency": {string(obstacle.Rate.Currency)}}
		return remedy{Label: "Enter that rate", Path: ratesPath + "?" + query.Encode()}
	case parity.NoDirectPrice, parity.DirectOtherGuests:
		return remedy{Label: "Add your own prices", Path: v.At("/prices")}
	case parity.ListOutdated, parity.ListExpired:
		return v.newListRemedy()
	default:
		return remedy{}
	}
}

func (req *request) newListRemedy() remedy {
	return remedy{Label: "Bring a new price list", Path: req.At(priceListPage)}
}

// listNeeds is the coming nights that cannot be compared until the hotel brings a new price list.
type listNeeds struct {
	Outdated string // nights on which Google shows another price
	Expired  string // nights whose list is too old
	Remedy   remedy
}

func (req *request) listNeeds(monitors *monitor.Service) (listNeeds, error) {
	stays, err := monitors.StaysNeedingList(req.ctx, *req.Hotel)
	if err != nil {
		return listNeeds{}, err
	}

	var outdated, expired []chrono.Date
	for _, stale := range stays {
		if stale.Expired {
			expired = append(expired, stale.Stay.Date)
		} else {
			outdated = append(outdated, stale.Stay.Date)
		}
	}
	return listNeeds{Outdated: nightRuns(outdated), Expired: nightRuns(expired), Remedy: req.newListRemedy()}, nil
}

// nightRuns names nights in few words: "3–5 Mar, Tue 9 Mar". It is empty for none.
func nightRuns(nights []chrono.Date) string {
	const mostRuns = 8

	slices.Sort(nights)
	nights = slices.Compact(nights)

	var runs []string
	for len(nights) > 0 && len(runs) < mostRuns {
		length := 1
		for length < len(nights) && nights[length] == nights[length-1]+1 {
			length++
		}
		runs = append(runs, nightSpan(nights[0], nights[length-1]))
		nights = nights[length:]
	}

	text := strings.Join(runs, ", ")
	if len(nights) > 0 {
		text += " and " + prose.Count(len(nights), "later night")
	}
	return text
}
