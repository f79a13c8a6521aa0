package parity

import (
	"encoding/hex"
	"os"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/stayparity/stayparity/internal/base/money"
)

// Databases hold these bytes, so the format may gain fields but never change their meaning.
func TestAStayStoredByTheFirstReleaseKeepsItsMeaning(t *testing.T) {
	offer := Offer{
		ReadAt: start, Price: 450000, PreTaxPrice: 400000, Currency: "CZK",
		RoomLabel: "Double", RoomRef: "77", RatePlanRef: "bb", Link: "https://seller.example/a",
		Guests: 3, FreeCancellationUntil: night.Date, Cancellation: FreeCancellation, Board: HalfBoard,
		Taxes: TaxesExcluded, Placement: Ad, Audience: Mobile, Deal: PartnerOffer,
	}
	undercut := Undercut{
		Direct: Quote{Offer: Offer{ReadAt: start}, Source: BookingEngine},
		Seller: Quote{
			Offer: offer, Source: SellerPage, Room: RoomType{Name: "Double", Rank: 1},
			MappedBoard:        AllInclusive,
			MappedCancellation: NoFreeCancellation,
			StatedEuroCents:    18000,
			NightlyEuroCents:   18500,
		},
		Trust: Confirmed,
		At:    start,
	}
	want := StayState{
		Snapshots: Snapshots{{
			Channel: "booking", Source: Google, At: start, Offers: []Offer{offer},
			HotelSource: BookingEngine, HotelAt: start - 1, Missed: 2,
		}},
		Excluded:  Snapshots{{Channel: "agoda", Source: SellerPage, At: start}},
		Sightings: map[Channel]*Undercut{"trip": {Trust: SeenOnce}},
		Holds:     map[Channel]*Hold{"booking": {Own: undercut, Widest: &Undercut{Trust: SeenTwice}}},
		Replaced:  map[Source][]Snapshot{BookingEngine: {{Channel: Direct, Source: BookingEngine, At: start - 1}}},
	}
	setInMap(&want.FixedAt, "vio", start)

	stored := strings.Join(strings.Fields(string(must(os.ReadFile("testdata/stay.cbor.hex")))), "")
	var got StayState
	if err := cbor.Unmarshal(must(hex.DecodeString(stored)), &got); err != nil {
		t.Fatal(err)
	}
	expect(t, "state", got, want)
}

func TestEvidenceInEurosIsCompletedInTheHotelsCurrency(t *testing.T) {
	old := func(price money.Amount, statedCents, cents money.Minor) Quote {
		return Quote{
			Offer:            Offer{Price: price.Minor, Currency: price.Currency},
			StatedEuroCents:  statedCents,
			NightlyEuroCents: cents,
		}
	}
	const czk money.Currency = "CZK"

	for name, c := range map[string]struct {
		direct, seller Quote
		want           Prices
	}{
		"prices in its currency are exact": {
			direct: old(czk.Amount(485000), 20000, 20000),
			seller: old(czk.Amount(450000), 18557, 18557),
			want:   newPrices(czk, 485000, 450000),
		},
		"added taxes and a price in euros follow the day's rate": {
			direct: old(czk.Amount(500000), 20000, 21000),
			seller: old(money.EUR.Amount(18000), 18000, 18000),
			want:   newPrices(czk, 525000, 450000),
		},
		"with no price in its currency they stay in euros": {
			direct: old(money.EUR.Amount(20000), 20000, 20000),
			seller: old(money.EUR.Amount(18000), 18000, 18000),
			want:   newPrices(money.EUR, 20000, 18000),
		},
	} {
		t.Run(name, func(t *testing.T) {
			undercut := Undercut{Direct: c.direct, Seller: c.seller}
			undercut.Upgrade(czk)

			expect(t, "prices", undercut.Prices(), c.want)
			expect(t, "gap in euros", undercut.EuroGap(), c.direct.NightlyEuroCents-c.seller.NightlyEuroCents)
		})
	}
}
