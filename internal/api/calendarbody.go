package api

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
)

// Night is the current prices of one stay.
type Night struct {
	parity.Stay
	Direct  []ChannelRead  `json:"direct"`
	Sellers []SellerPrices `json:"sellers"`
}

// SellerPrices is one seller on one stay.
type SellerPrices struct {
	Seller parity.Channel `json:"ota"`
	Outcome
	Reads []ChannelRead `json:"reads"`
}

// Outcome sums up a comparison.
type Outcome struct {
	Verdict parity.Verdict `json:"verdict,omitzero" enum:"undercut,no_undercut,sold_out,not_compared"`
	Gap     money.Percent  `json:"deltaPct,omitzero" doc:"The widest undercut."`
	Why     string         `json:"why,omitzero" doc:"Why nothing was compared."`
	Stale   bool           `json:"stale" doc:"The prices are more than 36 hours old."`
}

// ChannelRead is all that a channel offered at one source. With no offers, it was sold out.
type ChannelRead struct {
	Source    parity.Source  `json:"source"`
	ReadAt    chrono.Instant `json:"readAt"`
	MinNights int            `json:"minNights,omitzero" doc:"It is sold only for so many nights or more."`
	Outcome
	Offers []ShownOffer `json:"offers"`
}

// ShownOffer is an offer as stated, and what became of it.
type ShownOffer struct {
	parity.Offer
	Outcome
	Basis string `json:"comparedAs,omitzero" doc:"Present if charges were added or the currency was converted."`
}

func showNight(night *report.Night) Night {
	showSeller := func(s *report.SellerPrices) SellerPrices {
		return SellerPrices{
			Seller:  s.Seller,
			Outcome: showOutcome(s.Outcome),
			Reads:   showEach(s.Snapshots, showSnapshot),
		}
	}

	return Night{
		Stay:    night.Stay,
		Direct:  showEach(night.Direct, showSnapshot),
		Sellers: showEach(night.Sellers, showSeller),
	}
}

func showSnapshot(snapshot *report.ShownSnapshot) ChannelRead {
	showOffer := func(o *report.ShownOffer) ShownOffer {
		return ShownOffer{Offer: o.Offer, Outcome: showOutcome(o.Outcome), Basis: o.Basis}
	}

	return ChannelRead{
		Source:    snapshot.Source,
		ReadAt:    snapshot.ReadAt,
		MinNights: snapshot.MinNights,
		Outcome:   showOutcome(snapshot.Outcome),
		Offers:    showEach(snapshot.Offers, showOffer),
	}
}

func showOutcome(o report.Outcome) Outcome {
	return Outcome{Verdict: o.Verdict, Gap: o.Gap, Why: o.Why, Stale: o.Stale}
}
