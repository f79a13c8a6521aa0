package portal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

// chart is the hotel's and the seller's price over time. Positions are percentages, so that the drawing
// stretches to any width while its labels keep their size.
type chart struct {
	Lines          []chartLine
	Levels         []chartLevel
	From, To       chrono.Instant
	Converted      bool // to euros, at the rate of the latest evidence
	HasEnoughReads bool
}

type chartLine struct {
	Class, Name string
	Path        string
	Points      []chartPoint
}

type chartPoint struct {
	At    chrono.Instant
	Price money.Minor
	X, Y  string
}

type chartLevel struct{ Y, Label string }

const mostPoints = 60

func chartOf(req *request, f finding.Finding, monitors *monitor.Service) (chart, error) {
	channels, quotes := []parity.Channel{parity.Direct, f.Seller}, []*parity.Quote{&f.Latest.Direct, &f.Latest.Seller}
	c := chart{
		Lines:     []chartLine{{Class: "direct", Name: channelName(parity.Direct)}, {Class: "seller", Name: channelName(f.Seller)}},
		Converted: quotes[0].Currency != quotes[1].Currency,
	}
	for stay, err := range monitors.History(req.ctx, req.Actor, f.Hotel, f.Stay.Date, f.Stay.Date) {
		if err != nil {
			return c, err
		}
		for _, read := range stay.Snapshots {
			side := slices.Index(channels, read.Channel)
			if side < 0 || stay.Stay != f.Stay {
				continue
			}
			if price := priceLike(quotes[side], read.Readings(f.Stay)); price > 0 {
				if c.Converted {
					exact := price.Exact()
					price = money.Round(exact.Mul(exact, quotes[side].StatedCents.Exact()).Quo(exact, quotes[side].Price.Exact()))
				}
				c.Lines[side].Points = append(c.Lines[side].Points, chartPoint{At: read.At, Price: price})
			}
		}
	}
	if c.Converted {
		c.plot(money.EUR)
	} else {
		c.plot(quotes[0].Currency)
	}
	return c, nil
}

// priceLike is the lowest price among readings for the same room and terms as a quote, or zero.
func priceLike(quote *parity.Quote, readings []parity.Reading) (lowest money.Minor) {
	for _, r := range readings {
		same := r.Currency == quote.Currency && cmp.Or(r.Board, quote.Board) == quote.Board && cmp.Or(r.Cancellation, quote.Cancellation) == quote.Cancellation
		if r.Source == parity.Google || quote.Source == parity.Google {
			same = same && r.Source == quote.Source
		} else {
			same = same && parity.LabelKey(r.RoomLabel) == parity.LabelKey(quote.RoomLabel) && r.RatePlanRef == quote.RatePlanRef
		}
		if same && r.Exclusion() == "" && (lowest == 0 || r.Price < lowest) {
			lowest = r.Price
		}
	}
	return lowest
}

func (c *chart) plot(in money.Currency) {
	var low, high money.Minor
	for i := range c.Lines {
		line := &c.Lines[i]
		slices.SortFunc(line.Points, func(a, b chartPoint) int { return cmp.Compare(a.At, b.At) })
		line.Points = line.Points[max(0, len(line.Points)-mostPoints):]
		c.HasEnoughReads = c.HasEnoughReads || len(line.Points) > 1
		for _, point := range line.Points {
			low, high = min(cmp.Or(low, point.Price), point.Price), max(high, point.Price)
			c.From, c.To = min(cmp.Or(c.From, point.At), point.At), max(c.To, point.At)
		}
	}
	step := roundStep(high-low, in.Unit())
	low, high = (low-1)/step*step, (high/step+1)*step
	y := func(price money.Minor) string { return share(int64(high-price), int64(high-low)) }
	for level := low; level <= high; level += step {
		c.Levels = append(c.Levels, chartLevel{y(level), wholePrice(in, level)})
	}
	for i := range c.Lines {
		line := &c.Lines[i]
		var path strings.Builder
		for j := range line.Points {
			point := &line.Points[j]
			point.X, point.Y = share(int64(point.At-c.From), int64(c.To-c.From)), y(point.Price)
			if j == 0 {
				fmt.Fprintf(&path, "M%s %s", point.X, point.Y)
			} else {
				fmt.Fprintf(&path, "H%sV%s", point.X, point.Y) // a price stands until the next read
			}
		}
		line.Path = path.String()
	}
}

// roundStep is 1, 2 or 5 times a power of ten, and cuts a span into at most four.
func roundStep(span, unit money.Minor) money.Minor {
	for ; ; unit *= 10 {
		for _, times := range []money.Minor{1, 2, 5} {
			if span <= 4*times*unit {
				return times * unit
			}
		}
	}
}

// share is a percentage with two decimal places.
func share(part, whole int64) string {
	hundredths := part * 10_000 / max(whole, 1)
	return fmt.Sprintf("%d.%02d", hundredths/100, hundredths%100)
}
