package sheet_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

// randomTable is a header and rows of offers for two hotels, where each price is used once.
func randomTable(random *rand.Rand) [][]string {
	channels := []string{"Direct", "Booking.com", "Expedia"}
	prices := random.Perm(200)
	nextPrice := func() string {
		price := prices[0]
		prices = prices[1:]
		return fmt.Sprintf("€%d", 100+price)
	}

	offerPerRow := random.IntN(2) == 0
	table := [][]string{append([]string{"Hotel", "Date", "Room", "Board"}, channels...)}
	if offerPerRow {
		table[0] = []string{"Hotel", "Date", "Room", "Board", "Channel", "Price"}
	}

	for _, hotel := range []string{"Aurora", "Lido"} {
		for _, date := range []string{"2027-03-13", "2027-03-14"} {
			labels := func() []string {
				room, board := pick(random, "Twin", "Twin", "Suite", ""), pick(random, "BB", "BB", "RO", "")
				return []string{hotel, date, room, board}
			}
			if !offerPerRow {
				table = append(table, append(labels(), nextPrice(), nextPrice(), nextPrice()))
				continue
			}
			for _, channel := range channels {
				table = append(table, append(labels(), channel, nextPrice()))
			}
		}
	}
	return table
}

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// withExtraColumn puts a column with a strange or a half familiar heading anywhere in a table.
func withExtraColumn(random *rand.Rand, table [][]string) [][]string {
	heading := pick(random, "", "Bundle", "Obiekt", "Ref", "Group", "Notes", "Hotel chain", "Hotel code", "Room size",
		"Former price", "Booking promo", "Type", "Name", "Market", "Competitor", "Label", "Floor", "id")
	values := [][]string{
		{"A", "B", ""},
		{"1", "2", "3"},
		{"101", "202"},
		{"yes", "no"},
		{"€15", "€120", ""},
		{"Lido", "Hotel Savoy", "Aurora"},
		{"2027-01-05", "2027-02-06"},
		{"Spa weekend", "Basic"},
	}[random.IntN(8)]

	at := random.IntN(len(table[0]) + 1)
	wider := [][]string{slices.Insert(slices.Clone(table[0]), at, heading)}
	for _, row := range table[1:] {
		wider = append(wider, slices.Insert(slices.Clone(row), at, pick(random, values...)))
	}
	return wider
}

func csvOf(table [][]string) string {
	var lines []string
	for _, row := range table {
		lines = append(lines, strings.Join(row, ";"))
	}
	return strings.Join(lines, "\n")
}

func TestAnExtraColumnNeverRaisesTrustOrMovesAPrice(t *testing.T) {
	const rounds = 300

	refused := 0
	for seed := range uint64(rounds) {
		random := rand.New(rand.NewPCG(seed, 13))
		table := randomTable(random)
		before, err := read(csvOf(table), sheet.Options{})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}

		wider := csvOf(withExtraColumn(random, table))
		after, err := read(wider, sheet.Options{})
		if fault.Is(err, fault.Invalid) {
			refused++
			continue
		}

		wantLines(t, describeReadings(after), describeReadings(before)...)
		trustBefore := trustByFinding(t, before)
		for key, trust := range trustByFinding(t, after) {
			if trust > trustBefore[key] {
				t.Errorf("%s rose to %s", key, trust)
			}
		}
		if t.Failed() {
			t.Fatalf("seed %d (%v):\n%s", seed, err, wider)
		}
	}

	// One table in eight gets small numbers, which may be lengths of stay.
	if refused > rounds/8 {
		t.Errorf("%d of %d tables were refused", refused, rounds)
	}
}

func trustByFinding(t *testing.T, result sheet.Result) map[string]parity.Trust {
	t.Helper()

	trust := map[string]parity.Trust{}
	for _, f := range findingsIn(t, result) {
		trust[fmt.Sprint(f.hotel.Name, " ", f.stay.Date, " ", f.seller)] = f.Trust
	}
	return trust
}
