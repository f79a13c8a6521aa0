package portal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
)

// chart is the hotel's and the seller's price over time. Positions are percentages, so that the drawing
// stretches to any width while its labels keep their size.
type chart struct {
	Lines    []chartLine
	Levels   []chartLevel
	From, To chrono.Instant
}

type chartLine struct {
	Class  string
	Name   string
	Path   string
	Points []chartPoint
}

type chartPoint struct {
	At   chrono.Instant
	X, Y string
}

type chartLevel struct {
	Y     string
	Label string
}

// chartOf has no lines until one of the two offers has been read twice.
func chartOf(history report.PriceHistory, seller parity.Channel) chart {
	if len(history.Direct) < 2 && len(history.Seller) < 2 {
		return chart{}
	}

	axes := axesOf(slices.Concat(history.Direct, history.Seller), history.Currency)
	c := chart{From: axes.from, To: axes.to}
	for price := axes.low; price <= axes.high; price += axes.step {
		c.Levels = append(c.Levels, chartLevel{Y: axes.y(price), Label: wholePrice(history.Currency, price)})
	}

	c.Lines = []chartLine{
		axes.line("direct", channelName(parity.Direct), history.Direct),
		axes.line("seller", channelName(seller), history.Seller),
	}
	return c
}

// chartAxes is the times and prices that a chart spans.
type chartAxes struct {
	from, to        chrono.Instant
	low, high, step money.Minor
}

func axesOf(points []report.PricePoint, currency money.Currency) chartAxes {
	axes := chartAxes{from: points[0].At, low: points[0].Price}
	for _, point := range points {
		axes.from = min(axes.from, point.At)
		axes.to = max(axes.to, point.At)
		axes.low = min(axes.low, point.Price)
		axes.high = max(axes.high, point.Price)
	}

	// The round prices just outside those that were read.
	axes.step = roundStep(axes.high-axes.low, currency.Unit())
	axes.low = (axes.low - 1) / axes.step * axes.step
	axes.high = (axes.high/axes.step + 1) * axes.step
	return axes
}

func (a chartAxes) x(at chrono.Instant) string { return position(int64(at-a.from), int64(a.to-a.from)) }

func (a chartAxes) y(price money.Minor) string {
	return position(int64(a.high-price), int64(a.high-a.low))
}

func (a chartAxes) line(class, name string, prices []report.PricePoint) chartLine {
	line := chartLine{Class: class, Name: name}

	var path strings.Builder
	for i, price := range prices {
		point := chartPoint{At: price.At, X: a.x(price.At), Y: a.y(price.Price)}
		line.Points = append(line.Points, point)

		if i == 0 {
			fmt.Fprintf(&path, "M%s %s", point.X, point.Y)
		} else {
			fmt.Fprintf(&path, "H%sV%s", point.X, point.Y) // a price stands until the next reading
		}
	}

	line.Path = path.String()
	return line
}

// roundStep is 1, 2 or 5 times a power of ten, and cuts a span into at most four.
func roundStep(span, unit money.Minor) money.Minor {
	for power := unit; ; power *= 10 {
		for _, times := range []money.Minor{1, 2, 5} {
			if span <= 4*times*power {
				return times * power
			}
		}
	}
}

// position is a part of a whole, as a percentage with two decimal places.
func position(part, whole int64) string {
	hundredths := part * 10_000 / max(whole, 1)
	return fmt.Sprintf("%d.%02d", hundredths/100, hundredths%100)
}
