package alert

import (
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/parity"
)

// hasEuroPrices is false while an exchange rate that a disparity event needs is missing.
func hasEuroPrices(f *finding.Finding) bool {
	_, known := f.Latest.EuroPrices()
	return known
}

func testEvent(to *receiver, d *dueDelivery) *payload.TestEvent {
	event := &payload.TestEvent{Event: payload.WebhookTest, Version: int(to.version), ID: d.id, Hotel: d.hotel}
	if to.isDestination {
		event.Destination = payload.Subject{ID: to.id, Name: to.name}
	}
	return event
}

// disparityEvent is one of the four bodies about a finding, for the receiver's version and the delivery's event.
func disparityEvent(to *receiver, d *dueDelivery, links mail.Links) any {
	if d.event == payload.DisparityClosed {
		closing := payload.Closing{Event: d.event, CloseReason: d.finding.Status.String(), ClosedAt: d.finding.ClosedAt}
		if to.version == hotel.Version1 {
			return &payload.ClosedV1{Closing: closing, BodyV1: bodyV1(d)}
		}
		return &payload.ClosedV3{Closing: closing, BodyV3: bodyV3(d, links)}
	}

	if to.version == hotel.Version1 {
		return &payload.OpenedV1{Event: d.event, BodyV1: bodyV1(d)}
	}
	opened := &payload.OpenedV3{Event: d.event, BodyV3: bodyV3(d, links)}
	if d.finding.WasUnder && !to.isDestination { // it speaks of the thresholds of the hotel's own rule
		opened.Reason = "now_over_threshold"
	}
	return opened
}

func disparityOf(d *dueDelivery) payload.Disparity {
	f := d.finding
	euros, known := f.Latest.EuroPrices()
	if !known {
		// An opening event waits for the rate, but a finding that has closed will never get it.
		euros, _ = f.Opening.EuroPrices()
	}

	return payload.Disparity{
		ID:             d.id,
		DisparityID:    f.ID,
		Hotel:          d.hotel,
		Seller:         string(f.Seller),
		StayDate:       f.Stay.Date,
		Occupancy:      f.Stay.Occupancy,
		DirectPriceEur: int64(euros.Direct.Minor),
		SellerPriceEur: int64(euros.Seller.Minor),
		DeltaEur:       int64(euros.Gap.Minor),
		DeltaPct:       f.Latest.DeltaPct(),
		DetectedAt:     f.DetectedAt,
	}
}

func bodyV1(d *dueDelivery) payload.BodyV1 {
	body := payload.BodyV1{Version: 1, Disparity: disparityOf(d), Confidence: "sweep"}
	if d.finding.Latest.Trust == parity.Confirmed {
		body.Confidence = "confirmed"
	}
	return body
}

func bodyV3(d *dueDelivery, links mail.Links) payload.BodyV3 {
	f := d.finding
	body := payload.BodyV3{
		Version:     3,
		Disparity:   disparityOf(d),
		CaseID:      f.Case,
		Trust:       f.Latest.Trust.String(),
		FindingKind: "lowest_price",
		Evidence:    payload.DisparityEvidence{Opening: offersOf(&f.Opening), Latest: offersOf(&f.Latest)},
	}
	if f.Latest.Trust == parity.Confirmed {
		body.FindingKind = "rate_disparity"
	}

	// These came later than the version, and are left out where they would add nothing.
	if f.Stay.Nights > 1 {
		body.Nights = f.Stay.Nights
	}
	if prices := f.Latest.Prices(); prices.Direct.Currency != money.EUR {
		body.Currency = string(prices.Direct.Currency)
		body.DirectPrice = int64(prices.Direct.Minor)
		body.SellerPrice = int64(prices.Seller.Minor)
		body.Delta = int64(prices.Gap.Minor)
	}
	if !links.AreLocal() {
		body.URL = links.Finding(f.ID)
	}
	return body
}

func offersOf(u *parity.Undercut) payload.DisparityOffers {
	offers := payload.DisparityOffers{Direct: offerOf(&u.Direct), Seller: offerOf(&u.Seller)}
	if u.Direct.Board != parity.BoardUnknown {
		offers.Direct.MappedBoard = ""
	}
	return offers
}

func offerOf(q *parity.Quote) payload.DisparityOffer {
	offer := payload.DisparityOffer{
		Price:                 int64(q.Price),
		Currency:              string(q.Currency),
		PriceEur:              int64(q.StatedEuroCents),
		Source:                q.Source.String(),
		ReadAt:                q.ReadAt,
		RoomLabel:             q.RoomLabel,
		RoomRef:               q.RoomRef,
		RoomType:              payload.DisparityRoom{Name: q.Room.Name, Rank: q.Room.Rank},
		Board:                 boardName(q.Board),
		MappedBoard:           boardName(q.MappedBoard),
		Cancellation:          q.Cancellation.String(),
		FreeCancellationUntil: q.FreeCancellationUntil,
		Guests:                q.Guests,
		Link:                  q.Link,
	}

	switch q.Source {
	case parity.Google:
		offer.Placement = q.Placement.String()
	case parity.PriceList:
		offer.Source, offer.PriceList = parity.BookingEngine.String(), true
	}

	switch q.Taxes {
	case parity.TaxesIncluded:
		offer.TaxesIncluded = new(true)
	case parity.TaxesExcluded:
		offer.TaxesIncluded = new(false)
	}
	return offer
}

// boardName is empty for the boards that version 3 has no word for.
func boardName(board parity.Board) string {
	if board == parity.RoomOnly || board == parity.Breakfast {
		return board.String()
	}
	return ""
}
