package portal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
)

// trendChart is parity from day to day. As in chart, positions are percentages.
type trendChart struct {
	Points      []trendPoint
	First, Last trendPoint
	Path        string
	Levels      []chartLevel
}

type trendPoint struct {
	report.TrendDay
	X, Y  string
	Alone bool // no line reaches it
}

// trendChartOf breaks its line over days on which nothing was compared.
func trendChartOf(trend []report.TrendDay) (c trendChart) {
	days := slices.DeleteFunc(slices.Clone(trend), func(d report.TrendDay) bool { return d.ParityPct == nil })
	if len(days) < 2 {
		return c
	}
	const whole = 100 * money.Point
	y := func(p money.Percent) string { return share(int64(whole-p), int64(whole)) }
	for level := 0; level <= 100; level += 25 {
		c.Levels = append(c.Levels, chartLevel{y(money.Percent(level) * money.Point), fmt.Sprintf("%d%%", level)})
	}
	var path strings.Builder
	first, last := days[0].Date, days[len(days)-1].Date
	for i, day := range days {
		point, step := trendPoint{day, share(int64(day.Date-first), int64(last-first)), y(*day.ParityPct), true}, "M"
		if i > 0 && days[i-1].Date == day.Date-1 {
			point.Alone, c.Points[i-1].Alone, step = false, false, "L"
		}
		fmt.Fprintf(&path, "%s%s %s", step, point.X, point.Y)
		c.Points = append(c.Points, point)
	}
	c.First, c.Last, c.Path = c.Points[0], c.Points[len(days)-1], path.String()
	return c
}

// scorePart is one result's stretch of a bar.
type scorePart struct {
	Class, Name, X, Width string
	Stays                 int
}

// scoreParts is what the "score-bar" component takes.
func scoreParts(s parity.Score) []scorePart {
	parts := []scorePart{
		{Class: "win", Name: "win", Stays: s.Win}, {Class: "meet", Name: "meet", Stays: s.Meet},
		{Class: "loss", Name: "loss", Stays: s.Loss}, {Class: "uncompared", Name: "not compared", Stays: s.NotCompared},
	}
	parts = slices.DeleteFunc(parts, func(part scorePart) bool { return part.Stays == 0 })
	before, all := int64(0), int64(s.Compared()+s.NotCompared)
	for i, part := range parts {
		parts[i].X, parts[i].Width = share(before, all), share(int64(part.Stays), all)
		before += int64(part.Stays)
	}
	return parts
}
