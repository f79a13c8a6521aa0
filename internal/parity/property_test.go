package parity

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/stayparity/stayparity/internal/base/money"
)

// dice invents readings from few enough values that ties and matches are common.
type dice struct{ *rand.Rand }

func pick[T any](d dice, values ...T) T { return values[d.IntN(len(values))] }

func plain(*Reading) {}

func (d dice) reading() Reading {
	price := pick[money.Minor](d, soldOut, 9000, 15000, 17900, 18000, 18000, 20000, 20000, 20000, 24000, 50000)
	source := pick(d, engine, engine, page, page, hotelOnGoogle, google, google, priceList)
	room := pick(d, plain, plain, label(""), suite, label("Twin"))

	r := source(price, room, later(pick(d, 0, 0, 0, 0, 7)))
	if r.Channel != Direct && d.IntN(4) == 0 {
		r.Channel = "agoda"
	}
	if r.Source == Google && d.IntN(10) == 0 {
		ad(&r)
	}
	for range 2 {
		if d.IntN(4) == 0 {
			pick(
				d,
				breakfast,
				roomOnly,
				free,
				firm,
				freeUntil(1),
				freeUntil(5),
				net,
				gross,
				plan("x"),
				roomRef("77"),
				in("CHF"),
				member,
				guests(1),
			)(&r)
		}
	}
	return r
}

func (d dice) readings() []Reading {
	readings := make([]Reading, 1+d.IntN(14))
	for i := range readings {
		readings[i] = d.reading()
	}
	return readings
}

// history is checks at uneven times, some of them late, among a user's actions. It ends before minute 1,000.
func (d dice) history() []step {
	steps := []step{rate("CHF", 0, "0.97"), func(h *hotel) { h.criteria.MinTrust = SeenOnce }}
	for i := range 8 {
		if d.IntN(3) == 0 {
			steps = append(
				steps,
				pick(
					d,
					dismiss,
					dismiss,
					markFixed(40*i),
					rooms(),
					rooms(RoomMapping{"booking", "77", "Twin", "Double"}),
					taxes(TaxRule{PerGuest: 300}),
				),
			)
		}
		readings := d.readings()
		steps = append(steps, at(40*i-pick(d, 0, 0, 20, 100), readings...))
		if d.IntN(3) == 0 {
			steps = append(steps, at(40*i+30, readings...))
		}
	}
	return steps
}

func forAll(t *testing.T, property func(t *testing.T, d dice)) {
	for seed := range uint64(seeds) {
		if property(t, dice{rand.New(rand.NewPCG(seed, 1))}); t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
}

const seeds = 100

var sortedKeys = must(cbor.EncOptions{Sort: cbor.SortCanonical}.EncMode())

// snapshot is all that would be stored.
func (h *hotel) snapshot() string {
	return must(cbor.Diagnose(must(sortedKeys.Marshal([]any{h.state, h.findings, len(h.events)}))))
}

func TestTheOrderOfReadingsDoesNotMatter(t *testing.T) {
	forAll(t, func(t *testing.T, d dice) {
		history, readings := d.history(), slices.Concat(d.readings(), d.readings())
		later(pick(d, 10, 11, 35))(&readings[0])
		want := newHotel(t).run(history...).run(at(400, readings...)).snapshot()
		d.Shuffle(len(readings), func(i, j int) { readings[i], readings[j] = readings[j], readings[i] })
		expect(t, "shuffled", newHotel(t).run(history...).run(at(400, readings...)).snapshot(), want)
	})
}

func TestARepeatedCheckChangesNothing(t *testing.T) {
	forAll(t, func(t *testing.T, d dice) {
		readings := slices.Concat(d.readings(), d.readings())
		for i := range readings {
			later(pick(d, 200, 300, 310, 330, 400))(&readings[i])
		}
		h := newHotel(t).run(d.history()...)
		h.check(readings...)
		want := h.snapshot()
		expect(t, "outcome", h.check(readings...), Outcome{})
		expect(t, "repeated", h.snapshot(), want)
	})
}

func TestSteadyPricesSettle(t *testing.T) {
	forAll(t, func(t *testing.T, d dice) {
		h, readings := newHotel(t).run(d.history()...), d.readings()
		onlyGoogle := slices.DeleteFunc(slices.Clone(readings), func(r Reading) bool { return r.Source == SellerPage })
		between := pick(
			d,
			[]step{},
			[]step{dismiss},
			[]step{recompare},
			[]step{dismiss, recompare},
			[]step{recompare, dismiss},
		)
		steady := func(from, to int) int {
			for hour := from; hour < to; hour++ {
				h.run(at(1000+60*hour, readings...)).run(between...).run(at(
					1000+60*hour+40,
					onlyGoogle...,
				)).run(between...)
			}
			return len(h.findings)
		}
		settled := steady(0, 6)
		expect(t, "findings", steady(6, 10), settled)
	})
}

func TestEveryFindingKeepsTheRules(t *testing.T) {
	forAll(t, func(t *testing.T, d dice) {
		h, events, last := newHotel(t), map[*Finding]int{}, map[*Finding]Finding{}
		for _, next := range d.history() {
			next(h)
			for _, f := range h.findings {
				before, known := last[f]
				switch u := &f.Latest; {
				case u.Trust == Confirmed && (len(u.sourceShortfalls()) > 0 || !u.Terms().LikeForLike()):
					t.Errorf("confirmed, but not like for like on the page: %+v", u)
				case u.EuroGap() < 1:
					t.Errorf("no gap: %+v", u)
				case u.Trust < before.Latest.Trust:
					t.Errorf("trust fell: %+v", f)
				case known && before.Status != Open && before != *f:
					t.Errorf("changed after it closed: %+v", f)
				case (f.Status == Open) != (h.state.Open[f.Seller] == f):
					t.Errorf("not the seller's one open finding: %+v", f)
				}
				if last[f] = *f; f.Alerted {
					events[f] = 1
				}
			}
		}
		expect(t, "one event for each finding that had any", len(h.events), len(events))
	})
}

func TestAStaySurvivesStorage(t *testing.T) {
	forAll(t, func(t *testing.T, d dice) {
		h := newHotel(t).run(d.history()...)
		expect(t, "state", h.reload(), h.state)
		for _, finding := range h.findings {
			var stored Undercut
			if err := cbor.Unmarshal(must(cbor.Marshal(finding.Latest)), &stored); err != nil {
				t.Fatal(err)
			}
			expect(t, "evidence", stored, finding.Latest)
		}
	})
}

// openUndercuts lists each seller's open finding, apart from when and how it opened.
func (h *hotel) openUndercuts() []string {
	var open []string
	for _, f := range h.state.openFindings() {
		open = append(open, fmt.Sprint(f.Seller, " ", f.Latest.Trust, " ", f.Latest.DeltaPct()))
	}
	return open
}

func TestAResultDoesNotDependOnTheCurrencysScale(t *testing.T) {
	forAll(t, func(t *testing.T, d dice) {
		readings := d.readings()

		// Dinars have a thousand minor units to the euro's hundred, so each price is the same number of whole units.
		result := func(currency money.Currency, scale money.Minor) ([]string, Standing) {
			scaled := slices.Clone(readings)
			for i := range scaled {
				scaled[i].Currency, scaled[i].Price = currency, scaled[i].Price*scale
			}

			rule := TaxRule{Percent: 10 * money.Point, PerGuest: 300 * scale}
			h := newHotel(t).run(
				setting(func(s *Settings) {
					s.Currency, s.Thresholds = currency, Thresholds{MinOwnDelta: 500 * scale}
				}),
				taxes(rule),
				at(0, scaled...),
			)
			return h.openUndercuts(), NewRules(h.settings).Standing(h.state)
		}

		inEuros, euroStanding := result(money.EUR, 1)
		inDinars, dinarStanding := result("KWD", 10)
		expect(t, "undercuts", inDinars, inEuros)
		expect(t, "standing", dinarStanding, euroStanding)
	})
}

func TestEqualTotalsNeverUndercutHoweverTheyAreSplitIntoCharges(t *testing.T) {
	forAll(t, func(t *testing.T, d dice) {
		nights := 1 + d.IntN(4)
		stay := NewStay(night.Date, nights, night.Occupancy)
		beforeVAT := money.Minor(100_000 + d.IntN(50_000))
		rules := []TaxRule{{Name: "VAT", Percent: money.Percent(d.Int64N(int64(30 * money.Point)))}}

		// Each channel shows its own share of the same total apart, as taxable fees.
		priceLeft := func(channel Channel) money.Minor {
			price := beforeVAT
			for i := range d.IntN(4) {
				fee := TaxRule{Name: fmt.Sprint("Fee ", i), Channel: channel, Taxable: true}
				*pick(d, &fee.PerGuest, &fee.PerRoom, &fee.PerStay) = money.Minor(d.IntN(3000))
				rules = append(rules, fee)
				price -= fee.sumFor(stay)
			}
			return price
		}
		direct, seller := engine(priceLeft(Direct), net), page(priceLeft("booking"), net)

		newHotel(t).run(staying(nights), taxes(rules...), at(0, direct, seller), shows(), stands("meet"))
	})
}

func TestAChangeThatNoPriceIsAffectedByChangesNothing(t *testing.T) {
	forAll(t, func(t *testing.T, d dice) {
		h := newHotel(t).run(rate("CHF", 0, "0.97")).run(d.checksInOrder()...)
		want, count := h.openUndercuts(), len(h.findings)

		h.run(taxes(TaxRule{Channel: "nobody", PerRoom: 100}))
		expect(t, "open undercuts", h.openUndercuts(), want)
		expect(t, "findings", len(h.findings), count)
	})
}

func TestAChangeOfSettingsAndItsReverseLeaveTheSameUndercutsOpen(t *testing.T) {
	forAll(t, func(t *testing.T, d dice) {
		h := newHotel(t).run(rate("CHF", 0, "0.97")).run(d.checksInOrder()[:1+d.IntN(4)]...)
		if d.IntN(5) == 0 {
			h.run(dismiss)
		}
		want, holds, original := h.openUndercuts(), h.reload().Holds, h.settings

		for range 1 + d.IntN(3) {
			h.run(pick(d,
				rooms(),
				rooms(RoomMapping{Channel: "booking", RoomRef: "77", RoomLabel: "Twin", RoomType: "Double"}),
				taxes(TaxRule{PerGuest: 300}),
				taxes(TaxRule{Channel: pick(d, Direct, "booking"), Always: true, Percent: 20 * money.Point}),
				setting(func(s *Settings) { s.Rates = money.Rates{} }),
			))
			h.state = h.reload()
		}
		h.run(setting(func(s *Settings) { *s = original }))

		expect(t, "open undercuts", h.openUndercuts(), want)
		expect(t, "holds", h.state.Holds, holds)
		expect(t, "baselines left", len(h.state.Baselines), 0)
	})
}

func TestAnImportAndItsUndoLeaveTheSameUndercutsOpen(t *testing.T) {
	forAll(t, func(t *testing.T, d dice) {
		h := newHotel(t).run(rate("CHF", 0, "0.97")).run(d.checksInOrder()...)
		want, standing := h.openUndercuts(), NewRules(h.settings).Standing(h.state)

		file := d.readings()
		for i := range file {
			imported(1)(&file[i])
		}
		h.run(at(pick(d, 0, 100, 120, 140, 400), file...), undo(1))

		expect(t, "open undercuts", h.openUndercuts(), want)
		expect(t, "standing", NewRules(h.settings).Standing(h.state), standing)
	})
}

// checksInOrder is four checks, the last at minute 120.
func (d dice) checksInOrder() []step {
	var checks []step
	for i := range 4 {
		checks = append(checks, at(40*i, d.readings()...))
	}
	return checks
}
