package parity

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
)

var (
	start = chrono.InstantOf(time.Date(2027, 3, 1, 8, 0, 0, 0, time.UTC))
	today = start.Date(time.UTC)
	night = NewStay(today+30, 1, 2)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// A trait changes one thing about a reading.
type trait func(*Reading)

const soldOut = 0

// reading is a euro price for a Double, unless its traits say otherwise.
func reading(channel Channel, source Source, price money.Minor, traits ...trait) Reading {
	r := Reading{Channel: channel, Source: source, Stay: night, SoldOut: price == soldOut,
		Offer: Offer{ReadAt: start, Price: price, Currency: money.EUR, RoomLabel: "Double"}}
	for _, apply := range traits {
		apply(&r)
	}
	return r
}

func engine(price money.Minor, traits ...trait) Reading {
	return reading(Direct, BookingEngine, price, traits...)
}

func page(price money.Minor, traits ...trait) Reading {
	return reading("booking", SellerPage, price, traits...)
}

func priceList(price money.Minor, traits ...trait) Reading {
	return reading(Direct, PriceList, price, traits...)
}

// hotelOnGoogle and google name no room, as Google's own list does not.
func hotelOnGoogle(price money.Minor, traits ...trait) Reading {
	return reading(Direct, Google, price, append([]trait{label("")}, traits...)...)
}

func google(price money.Minor, traits ...trait) Reading {
	return reading("booking", Google, price, append([]trait{label("")}, traits...)...)
}

func by(seller Channel) trait     { return func(r *Reading) { r.Channel = seller } }
func label(text string) trait     { return func(r *Reading) { r.RoomLabel = text } }
func roomRef(ref string) trait    { return func(r *Reading) { r.RoomRef = ref } }
func plan(ref string) trait       { return func(r *Reading) { r.RatePlanRef = ref } }
func in(c money.Currency) trait   { return func(r *Reading) { r.Currency = c } }
func guests(count int) trait      { return func(r *Reading) { r.Guests = count } }
func after(d time.Duration) trait { return func(r *Reading) { r.ReadAt = r.ReadAt.Add(d) } }
func later(minutes int) trait     { return after(time.Duration(minutes) * time.Minute) }

func minNights(nights int) trait        { return func(r *Reading) { r.MinNights = nights } }
func beforeTax(price money.Minor) trait { return func(r *Reading) { r.PreTaxPrice = price } }

func imported(id ident.ID) trait {
	return func(r *Reading) { r.Origin = &Origin{Kind: FromImport, ID: id} }
}

func freeUntil(daysBefore chrono.Date) trait {
	return func(r *Reading) { r.Cancellation, r.FreeCancellationUntil = FreeCancellation, night.Date-daysBefore }
}

func ad(r *Reading)        { r.Placement = Ad }
func member(r *Reading)    { r.Audience = Member }
func mobile(r *Reading)    { r.Audience = Mobile }
func breakfast(r *Reading) { r.Board = Breakfast }
func roomOnly(r *Reading)  { r.Board = RoomOnly }
func free(r *Reading)      { r.Cancellation = FreeCancellation }
func firm(r *Reading)      { r.Cancellation = NoFreeCancellation }
func net(r *Reading)       { r.Taxes = TaxesExcluded }
func gross(r *Reading)     { r.Taxes = TaxesIncluded }

var (
	suite = label("Suite")
	tick  = after(time.Millisecond)
)

// hotel stands in for the server: it stores one stay, and every finding and event there has been.
type hotel struct {
	t        testing.TB
	settings Settings
	criteria AlertCriteria
	now      chrono.Instant
	state    *StayState
	nights   []*StayState // of a longer stay
	history  [][]Snapshot
	findings []*Finding
	events   []Finding
}

// newHotel wants to hear of confirmed findings of at least 5 euros and 3%.
func newHotel(t testing.TB) *hotel {
	thresholds := Thresholds{MinDelta: 500, MinDeltaPct: 3 * money.Point}
	return &hotel{
		t:        t,
		state:    &StayState{Stay: night},
		now:      start,
		criteria: AlertCriteria{Thresholds: thresholds, MinTrust: Confirmed},
		settings: Settings{Currency: money.EUR, Today: today, Thresholds: thresholds},
	}
}

// latest is the evidence of Booking.com's open finding.
func (h *hotel) latest() *Undercut { return &h.state.Open["booking"].Latest }

func (h *hotel) record(outcome Outcome) Outcome {
	h.history = append(h.history, outcome.History())

	for _, finding := range outcome.Findings {
		if !slices.Contains(h.findings, finding) {
			h.findings = append(h.findings, finding)
		}
		if h.criteria.DecideEvent(finding, true, h.now) {
			h.events = append(h.events, *finding)
		}
	}
	return outcome
}

// reload is the state as it would come back from the database.
func (h *hotel) reload() *StayState {
	state := &StayState{Stay: h.state.Stay, Open: h.state.Open}
	if err := cbor.Unmarshal(must(cbor.Marshal(h.state)), state); err != nil {
		h.t.Fatal(err)
	}
	return state
}

// check takes all readings to be of the hotel's one stay.
func (h *hotel) check(readings ...Reading) Outcome {
	h.state = h.reload()

	readings = slices.Clone(readings)
	for i := range readings {
		readings[i].Stay = h.state.Stay
	}
	var ordered []*Reading
	for _, stay := range must(ByStay(readings)) {
		ordered = stay.Readings
	}

	if h.state.Stay.Nights > 1 {
		return h.record(NewRules(h.settings).ApplyToLongStay(h.state, ordered, h.nights))
	}
	return h.record(NewRules(h.settings).Apply(h.state, ordered))
}

func (h *hotel) run(steps ...step) *hotel {
	h.t.Helper()
	for _, s := range steps {
		s(h)
	}
	return h
}

// A step is something that happens to a hotel, or something that must then be true.
type step func(*hotel)

// at is a check whose readings were taken so many minutes from the start.
func at(minutes int, readings ...Reading) step {
	return func(h *hotel) {
		moved := slices.Clone(readings)
		for i := range moved {
			later(minutes)(&moved[i])
		}
		h.check(moved...)
	}
}

func recompare(h *hotel) { h.record(NewRules(h.settings).Recompare(h.state, RoomsChanged)) }
func dismiss(h *hotel)   { h.record(NewRules(h.settings).Dismiss(h.state, "booking")) }

func markFixed(minutes int) step {
	return func(h *hotel) {
		h.record(NewRules(h.settings).MarkFixed(h.state, "booking", start.Add(time.Duration(minutes)*time.Minute)))
	}
}

func setting(change func(*Settings)) step {
	return func(h *hotel) {
		change(&h.settings)
		recompare(h)
	}
}

// staying is a first step that makes the stay a longer one.
func staying(nights int) step { return func(h *hotel) { h.state.Stay.Nights = nights } }

func charging(currency money.Currency) step {
	return setting(func(s *Settings) { s.Currency = currency })
}

func taxes(rules ...TaxRule) step { return setting(func(s *Settings) { s.Taxes.Rules = rules }) }

// rooms defines the types Double and Suite.
func rooms(mappings ...RoomMapping) step {
	types := []RoomType{{Name: "Double", Rank: 1}, {Name: "Suite", Rank: 2}}
	return setting(func(s *Settings) { s.Rooms = Rooms{RoomTypes: types, Mappings: mappings} })
}

func rate(currency money.Currency, daysAgo chrono.Date, perEuro money.Rate) step {
	return setting(func(s *Settings) {
		if s.Rates.Own == nil {
			s.Rates.Own = map[money.RateKey]money.Rate{}
		}
		s.Rates.Own[money.RateKey{Currency: currency, Day: today - daysAgo}] = perEuro
	})
}

// shows lists every finding so far, oldest first, as "status trust direct-price seller-price".
func shows(want ...string) step {
	return func(h *hotel) {
		var got []string
		for _, f := range h.findings {
			prices := f.Latest.Prices()
			got = append(got, fmt.Sprint(f.Status, f.Latest.Trust, prices.Direct.Minor, prices.Seller.Minor))
		}
		expect(h.t, "findings", got, want)
	}
}

func opening(sellerCents money.Minor) step {
	return func(h *hotel) {
		expect(h.t, "opening price", h.findings[len(h.findings)-1].Opening.Seller.NightlyEuroCents, sellerCents)
	}
}

func sent(events int) step {
	return func(h *hotel) { expect(h.t, "events", len(h.events), events) }
}

func (h *hotel) firstComparison() Comparison { return NewRules(h.settings).Comparisons(h.state)[0] }

func notCompared(why string) step {
	return func(h *hotel) {
		expect(h.t, "obstacle", h.firstComparison().Obstacle.String(), why)
	}
}

func meetsNone(why Mismatch) step {
	return func(h *hotel) {
		expect(h.t, "mismatch", h.firstComparison().Matches[0].Mismatch, why)
		shows()(h)
	}
}

type scenarios map[string][]step

func (all scenarios) run(t *testing.T) {
	for name, steps := range all {
		t.Run(name, func(t *testing.T) { newHotel(t).run(steps...) })
	}
}

// The two findings that most scenarios start from.
var (
	onPage   = at(0, engine(20000), page(18000))
	onGoogle = at(0, hotelOnGoogle(20000), google(18000))
)

const (
	openConfirmed = "open confirmed 20000 18000"
	openOnce      = "open seen_once 20000 18000"
	openTwice     = "open seen_twice 20000 18000"
)
