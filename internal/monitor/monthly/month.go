package monthly

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Month is the facts of one hotel's arrivals in one calendar month.
type Month struct {
	Hotel   ident.ID
	First   chrono.Date
	tallies []tally // in the order of their facts
}

// tally is the arrivals of which one fact is true. It is stored as its fields in order, so a release that changes
// them must empty the table, which is then counted afresh.
type tally struct {
	_ struct{} `cbor:",toarray"`
	Fact
	Days []byte // counted from the first of the month, and listed once for each stay or finding
}

// Facts yields those of one kind that are true of any arrival from one day to another, the newest case first.
// With each come those arrivals, once for every stay or finding. They are valid until the next fact.
func (m *Month) Facts(kind Kind, from, to chrono.Date) iter.Seq2[Fact, []chrono.Date] {
	return func(yield func(Fact, []chrono.Date) bool) {
		var arrivals []chrono.Date
		for _, t := range m.tallies {
			if t.Kind != kind {
				continue
			}

			arrivals = arrivals[:0]
			for _, day := range t.Days {
				if arrival := m.First + chrono.Date(day); from <= arrival && arrival <= to {
					arrivals = append(arrivals, arrival)
				}
			}
			if len(arrivals) > 0 && !yield(t.Fact, arrivals) {
				return
			}
		}
	}
}

func (m *Month) find(fact Fact) (position int, found bool) {
	return slices.BinarySearchFunc(m.tallies, fact, func(t tally, fact Fact) int { return t.compare(fact) })
}

func (m *Month) add(fact Fact, arrival chrono.Date) {
	i, found := m.find(fact)
	if !found {
		m.tallies = slices.Insert(m.tallies, i, tally{Fact: fact})
	}
	m.tallies[i].Days = append(m.tallies[i].Days, byte(arrival-m.First))
}

func (m *Month) remove(fact Fact, arrival chrono.Date) {
	i, found := m.find(fact)
	if !found {
		return
	}

	days := &m.tallies[i].Days
	if at := slices.Index(*days, byte(arrival-m.First)); at >= 0 {
		*days = slices.Delete(*days, at, at+1)
	}
	if len(*days) == 0 {
		m.tallies = slices.Delete(m.tallies, i, i+1)
	}
}

func (m *Month) columns() []any { return []any{&m.Hotel, &m.First, store.Packed(&m.tallies)} }

const selectMonths = `SELECT hotel_id, month, tallies FROM monthly_facts WHERE hotel_id IN ($hotels) AND `

// Each hands over, one at a time, the months that have any of the days from one to another.
func Each(ctx context.Context, q store.Querier, scope store.Scope, from, to chrono.Date, use func(*Month)) error {
	err := store.Each(ctx, q, scope, (*Month).columns, func(m *Month) error { use(m); return nil },
		selectMonths+`month BETWEEN $1 AND $2`, from.FirstOfMonth(), to)
	if err != nil {
		return fmt.Errorf("loading the monthly facts: %w", err)
	}
	return nil
}

// CountedHotels tells which hotels, of any account, have a month stored.
func CountedHotels(ctx context.Context, q store.Querier) (map[ident.ID]bool, error) {
	hotels, err := store.Values[ident.ID](ctx, q, store.Unscoped, `SELECT DISTINCT hotel_id FROM monthly_facts`)
	if err != nil {
		return nil, fmt.Errorf("listing the hotels with monthly facts: %w", err)
	}

	counted := make(map[ident.ID]bool, len(hotels))
	for _, id := range hotels {
		counted[id] = true
	}
	return counted, nil
}
