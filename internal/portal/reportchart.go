package portal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/money"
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

// trendChartOf breaks its line over days on which nothing was compared. It is empty for fewer than two days.
func trendChartOf(trend []report.TrendDay) trendChart {
	days := slices.DeleteFunc(slices.Clone(trend), func(d report.TrendDay) bool { return d.Score.Compared() == 0 })
	if len(days) < 2 {
		return trendChart{}
	}

	const top = 100 * money.Point
	heightOf := func(pct money.Percent) string { return position(int64(top-pct), int64(top)) }

	var c trendChart
	for level := money.Percent(0); level <= top; level += 25 * money.Point {
		c.Levels = append(c.Levels, chartLevel{Y: heightOf(level), Label: level.String() + "%"})
	}

	var path strings.Builder
	first, last := days[0].Date, days[len(days)-1].Date
	for i, day := range days {
		point := trendPoint{
			TrendDay: day,
			X:        position(int64(day.Date-first), int64(last-first)),
			Y:        heightOf(*day.Score.ParityPct()),
			Alone:    i == 0 || days[i-1].Date != day.Date-1,
		}

		if point.Alone {
			fmt.Fprintf(&path, "M%s %s", point.X, point.Y)
		} else {
			fmt.Fprintf(&path, "L%s %s", point.X, point.Y)
			c.Points[i-1].Alone = false
		}
		c.Points = append(c.Points, point)
	}

	c.First, c.Last = c.Points[0], c.Points[len(c.Points)-1]
	c.Path = path.String()
	return c
}

// scorePart is one result's stretch of a bar.
type scorePart struct {
	Class    string
	Name     string
	Stays    int
	X, Width string
}

// scoreParts is what the "score-bar" component takes.
func scoreParts(s report.Score) []scorePart {
	results := []scorePart{
		{Class: "win", Name: "win", Stays: s.Win},
		{Class: "meet", Name: "meet", Stays: s.Meet},
		{Class: "loss", Name: "loss", Stays: s.Loss},
		{Class: "uncompared", Name: "not compared", Stays: s.NotCompared},
	}
	all := int64(s.Compared() + s.NotCompared)

	var parts []scorePart
	var before int64
	for _, part := range results {
		if part.Stays == 0 {
			continue
		}
		part.X = position(before, all)
		part.Width = position(int64(part.Stays), all)
		parts = append(parts, part)
		before += int64(part.Stays)
	}
	return parts
}
