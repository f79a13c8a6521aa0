package parity

import "fmt"

// Source is where a price was read.
type Source uint8

// The sources. A price list is the hotel's own word on its prices.
const (
	_ Source = iota
	BookingEngine
	SellerPage
	Google
	PriceList
)

var sourceNames = enumNames[Source]{"", "booking_engine", "seller_page", "google", "price_list"}

func (s Source) String() string                   { return sourceNames[s] }
func (Source) Names() []string                    { return sourceNames.all() }
func (s Source) MarshalText() ([]byte, error)     { return []byte(s.String()), nil }
func (s *Source) UnmarshalText(text []byte) error { return sourceNames.parse(text, s) }

// Placement is where Google listed a price.
type Placement uint8

// The placements.
const (
	Organic Placement = iota
	Ad
)

var placementNames = enumNames[Placement]{"organic", "ad"}

func (p Placement) String() string                   { return placementNames[p] }
func (Placement) Names() []string                    { return placementNames.all() }
func (p Placement) MarshalText() ([]byte, error)     { return []byte(p.String()), nil }
func (p *Placement) UnmarshalText(text []byte) error { return placementNames.parse(text, p) }

// Board is the meals that a price includes.
type Board uint8

// The boards, from least to most.
const (
	BoardUnknown Board = iota
	RoomOnly
	Breakfast
	HalfBoard
	FullBoard
	AllInclusive
)

var boardNames = enumNames[Board]{"", "room_only", "breakfast", "half_board", "full_board", "all_inclusive"}

func (b Board) String() string                   { return boardNames[b] }
func (Board) Names() []string                    { return boardNames.all() }
func (b Board) MarshalText() ([]byte, error)     { return []byte(b.String()), nil }
func (b *Board) UnmarshalText(text []byte) error { return boardNames.parse(text, b) }

// Cancellation says whether a booking can be cancelled at no cost.
type Cancellation uint8

// The cancellation terms.
const (
	CancellationUnknown Cancellation = iota
	FreeCancellation
	NoFreeCancellation
)

var cancellationNames = enumNames[Cancellation]{"unknown", "free", "no_free_cancellation"}

func (c Cancellation) String() string                   { return cancellationNames[c] }
func (Cancellation) Names() []string                    { return cancellationNames.all() }
func (c Cancellation) MarshalText() ([]byte, error)     { return []byte(c.String()), nil }
func (c *Cancellation) UnmarshalText(text []byte) error { return cancellationNames.parse(text, c) }

// Audience is who is shown a price.
type Audience uint8

// The audiences.
const (
	Public Audience = iota
	Member
	Mobile
)

var audienceNames = enumNames[Audience]{"public", "member", "mobile"}

func (a Audience) String() string                   { return audienceNames[a] }
func (Audience) Names() []string                    { return audienceNames.all() }
func (a Audience) MarshalText() ([]byte, error)     { return []byte(a.String()), nil }
func (a *Audience) UnmarshalText(text []byte) error { return audienceNames.parse(text, a) }

// Deal is why a seller's price is low, where its page says so.
type Deal uint8

// The deals: a discount that the seller pays for, and a third party's room sold through the seller.
const (
	NoDeal Deal = iota
	SellerFunded
	PartnerOffer
)

var dealNames = enumNames[Deal]{"", "seller_funded", "partner_offer"}

func (d Deal) String() string                   { return dealNames[d] }
func (Deal) Names() []string                    { return dealNames.all() }
func (d Deal) MarshalText() ([]byte, error)     { return []byte(d.String()), nil }
func (d *Deal) UnmarshalText(text []byte) error { return dealNames.parse(text, d) }

// Taxes is what a source said about taxes. In JSON it is true, false or absent.
type Taxes uint8

// What a source can say about taxes.
const (
	TaxesUnstated Taxes = iota
	TaxesIncluded
	TaxesExcluded
)

func (t Taxes) MarshalJSON() ([]byte, error) { return fmt.Append(nil, t == TaxesIncluded), nil }

func (t *Taxes) UnmarshalJSON(text []byte) error {
	switch string(text) {
	case "null":
		*t = TaxesUnstated
	case "true":
		*t = TaxesIncluded
	case "false":
		*t = TaxesExcluded
	default:
		return fmt.Errorf("%.40s is not true or false", text)
	}
	return nil
}
