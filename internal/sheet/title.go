package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// title is what the rows above a table, or between its blocks, say about the prices.
type title struct {
	text    string
	hotel   string
	room    string
	guests  int
	year    int
	signs   []cell.Sign
	moments []cell.Moment
	readAt  *cell.Moment
}

var yearShape = regexp.MustCompile(`(?:^|\D)(20\d\d)(?:\D|$)`)

func yearIn(text string) int {
	if match := yearShape.FindStringSubmatch(text); match != nil {
		year, _ := strconv.Atoi(match[1])
		return year
	}
	return 0
}

func readTitle(rows []grid.Row) (t title) {
	for _, row := range rows {
		var line strings.Builder
		label := ""
		for i := range row.Cells[:min(len(row.Cells), 50)] {
			text := row.Text(i)
			if text == "" {
				continue
			}
			if vocab.Heading(label) == vocab.Hotel && !isNumeric(text) {
				t.hotel = text
			}
			if m, ok := cell.ParseSerial(text); ok && vocab.SaysWhenRead(label) {
				t.readAt = &m
			}
			t.readHotel(text)
			if _, signs := cell.CutSigns(text); len(signs) > 0 {
				t.signs = withSigns(t.signs, signs...)
			}
			if label = text; isNumeric(text) {
				line.WriteString(": " + text)
			} else {
				line.WriteString(" | " + text)
			}
		}
		t.readLine(line.String())
	}
	return t
}

func (t *title) readHotel(text string) {
	segments := vocab.Segments(text)
	for i, segment := range segments {
		if i > 0 && vocab.Heading(segments[i-1]) == vocab.Hotel {
			t.hotel = segment
		} else if t.hotel == "" && vocab.IsLodging(segment) && len(vocab.TellingWords(segment)) > 0 && len(strings.Fields(segment)) <= 6 {
			t.hotel = segment
		}
	}
}

func (t *title) readLine(line string) {
	t.text += line
	t.year = cmp.Or(t.year, yearIn(line))
	t.moments = append(t.moments, cell.FindMoments(line)...)
	parts := strings.Split(line, "|")
	// A key to the table may explain "1 guest only".
	terms := vocab.TermsIn(strings.Join(slices.DeleteFunc(slices.Clone(parts), vocab.IsGuestLimit), "|"))
	if t.guests = cmp.Or(terms.Guests, t.guests); len(vocab.Words(terms.Room)) <= 8 && !vocab.IsLodging(terms.Room) {
		t.room = cmp.Or(terms.Room, t.room)
	}
	for i, part := range parts {
		if vocab.SaysWhenRead(part) && t.readAt == nil {
			if moments := cell.FindMoments(strings.Join(parts[i:min(len(parts), i+3)], "")); len(moments) > 0 {
				t.readAt = &moments[0]
			}
		}
	}
}

func withSigns(signs []cell.Sign, more ...cell.Sign) []cell.Sign {
	for _, sign := range more {
		if sign != "" && !slices.Contains(signs, sign) {
			signs = append(signs, sign)
		}
	}
	return signs
}

// How long before its first night a report is taken to have been made, where its date leaves doubt.
const reportLeadDays = 45

// settleReadAt needs the first night, since a report's date often has no year and no telling day.
func (t *table) settleReadAt(firstNight chrono.Date) {
	t.readAt = cmp.Or(t.ReadAt, t.now)
	if m := t.title.readAt; m != nil && t.ReadAt == 0 {
		dates := t.candidateDates(*m, firstNight.Time().Year())
		if len(dates) > 1 {
			dates = slices.DeleteFunc(dates, func(d chrono.Date) bool { return d > firstNight+1 || d < firstNight-reportLeadDays })
		}
		switch {
		case len(dates) != 1:
			t.result.note("The date on which the sheet says it was made is unclear, and was not used.")
		case m.Instant(dates[0], t.home.Zone) > t.now:
			t.result.note("The time at which the sheet says it was made, %s, has not come yet, and was not used.", prose.Time(m.Instant(dates[0], t.home.Zone), t.home.Zone))
		default:
			t.readAt, t.understood.ReadAtFromSheet = m.Instant(dates[0], t.home.Zone), true
		}
	}
	t.understood.ReadAt = t.readAt
}

func (t *table) candidateDates(m cell.Moment, year int) (dates []chrono.Date) {
	for _, order := range []cell.Order{cell.DayFirst, cell.MonthFirst} {
		for _, year := range []int{year, year - 1} {
			if date := m.Date(order, year); date != 0 && !slices.Contains(dates, date) && (t.order == "" || t.order == order) {
				dates = append(dates, date)
			}
		}
	}
	return dates
}
