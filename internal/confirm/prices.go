package confirm

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Prices is what a user saw of one room, on the same terms on both pages.
type Prices struct {
	Room         string              `json:"room" maxLength:"200"`
	Board        parity.Board        `json:"board"`
	Cancellation parity.Cancellation `json:"cancellation" enum:"free,no_free_cancellation"`

	DirectPrice money.Minor    `json:"directPriceMinor" doc:"The hotel's price for the whole stay, with taxes."`
	Currency    money.Currency `json:"currency" example:"EUR" doc:"Of the hotel's price."`
	DirectLink  string         `json:"directLink,omitzero" doc:"The address of the hotel's page."`

	SellerPrice    money.Minor    `json:"otaPriceMinor" doc:"The seller's price, likewise."`
	SellerCurrency money.Currency `json:"otaCurrency,omitzero" doc:"Of the seller's price, if it is another."`
	SellerLink     string         `json:"otaLink,omitzero" doc:"The address of the seller's page."`

	Cheapest bool `json:"cheapest,omitzero" doc:"It is the seller's cheapest offer for the stay."`
}

// Direct is the hotel's price.
func (p Prices) Direct() money.Amount { return p.Currency.Amount(p.DirectPrice) }

// Seller is the seller's price.
func (p Prices) Seller() money.Amount {
	return cmp.Or(p.SellerCurrency, p.Currency).Amount(p.SellerPrice)
}

func (p Prices) validate() error {
	if err := fault.CheckName("room", p.Room); err != nil {
		return err
	}

	switch {
	case parity.LabelKey(p.Room) == "":
		return fault.Field("room", "must name the room")
	case p.Board == parity.BoardUnknown:
		return fault.Field("board", "is required")
	case p.Cancellation == parity.CancellationUnknown:
		return fault.Field("cancellation", "is required")
	case !p.Currency.Valid():
		return fault.Field("currency", "must be an ISO 4217 code, such as EUR")
	case !isPrice(p.DirectPrice):
		return fault.Field("directPriceMinor", "must be a price above zero")
	case !isPrice(p.SellerPrice):
		return fault.Field("otaPriceMinor", "must be a price above zero")
	case p.DirectLink != "" && !parity.IsWebLink(p.DirectLink):
		return fault.Field("directLink", "must be a page's address, starting with https://")
	case p.SellerLink != "" && !parity.IsWebLink(p.SellerLink):
		return fault.Field("otaLink", "must be a page's address, starting with https://")
	}
	return nil
}

func isPrice(price money.Minor) bool { return price > 0 && price <= money.MaxMinor }

// PageLink is an offer's link if that is its channel's own page. One from Google leads through Google.
func PageLink(offer parity.Quote) string {
	if offer.Source == parity.Google {
		return ""
	}
	return offer.Link
}
