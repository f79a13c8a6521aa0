package parity

import (
	"fmt"
	"slices"
	"strings"
)

// spellings lists an enumeration's names in order of value. An empty name cannot be written or read.
// The enumerations are single bytes because a large file holds a million of each.
type spellings[T ~uint8] []string

func (s spellings[T]) names() []string {
	return slices.DeleteFunc(slices.Clone(s), func(name string) bool { return name == "" })
}

func (s spellings[T]) read(text []byte, into *T) error {
	for value, name := range s {
		if name != "" && name == string(text) {
			*into = T(value)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not one of %s", text, strings.Join(s.names(), ", "))
}

// Source is where a price was read.
type Source uint8

// The sources.
const (
	_ Source = iota
	BookingEngine
	SellerPage
	Google
)

var sources = spellings[Source]{"", "booking_engine", "seller_page", "google"}

func (s Source) String() string                   { return sources[s] }
func (Source) Names() []string                    { return sources.names() }
func (s Source) MarshalText() ([]byte, error)     { return []byte(s.String()), nil }
func (s *Source) UnmarshalText(text []byte) error { return sources.read(text, s) }

// Placement is where Google listed a price.
type Placement uint8

// The placements.
const (
	Organic Placement = iota
	Ad
)

var placements = spellings[Placement]{"organic", "ad"}

func (p Placement) String() string                   { return placements[p] }
func (Placement) Names() []string                    { return placements.names() }
func (p Placement) MarshalText() ([]byte, error)     { return []byte(p.String()), nil }
func (p *Placement) UnmarshalText(text []byte) error { return placements.read(text, p) }

// Board is the meals that a price includes.
type Board uint8

// The boards.
const (
	BoardUnknown Board = iota
	RoomOnly
	Breakfast
	HalfBoard
	FullBoard
	AllInclusive
)

var boards = spellings[Board]{"", "room_only", "breakfast", "half_board", "full_board", "all_inclusive"}

func (b Board) String() string                   { return boards[b] }
func (Board) Names() []string                    { return boards.names() }
func (b Board) MarshalText() ([]byte, error)     { return []byte(b.String()), nil }
func (b *Board) UnmarshalText(text []byte) error { return boards.read(text, b) }

// Cancellation says whether a booking can be cancelled at no cost.
type Cancellation uint8

// The cancellation terms.
const (
	CancellationUnknown Cancellation = iota
	FreeCancellation
	NoFreeCancellation
)

var cancellations = spellings[Cancellation]{"unknown", "free", "no_free_cancellation"}

func (c Cancellation) String() string                   { return cancellations[c] }
func (Cancellation) Names() []string                    { return cancellations.names() }
func (c Cancellation) MarshalText() ([]byte, error)     { return []byte(c.String()), nil }
func (c *Cancellation) UnmarshalText(text []byte) error { return cancellations.read(text, c) }

// Audience is who is shown a price.
type Audience uint8

// The audiences.
const (
	Public Audience = iota
	Member
	Mobile
)

var audiences = spellings[Audience]{"public", "member", "mobile"}

func (a Audience) String() string                   { return audiences[a] }
func (Audience) Names() []string                    { return audiences.names() }
func (a Audience) MarshalText() ([]byte, error)     { return []byte(a.String()), nil }
func (a *Audience) UnmarshalText(text []byte) error { return audiences.read(text, a) }

// Deal is why a seller's price is low, where its page says so.
type Deal uint8

// The deals: a discount that the seller pays for, and a third party's room sold through the seller.
const (
	NoDeal Deal = iota
	SellerFunded
	PartnerOffer
)

var deals = spellings[Deal]{"", "seller_funded", "partner_offer"}

func (d Deal) String() string                   { return deals[d] }
func (Deal) Names() []string                    { return deals.names() }
func (d Deal) MarshalText() ([]byte, error)     { return []byte(d.String()), nil }
func (d *Deal) UnmarshalText(text []byte) error { return deals.read(text, d) }

// Trust is how sure an undercut is. A higher one is surer.
type Trust uint8

// The levels of trust.
const (
	_ Trust = iota
	SeenOnce
	SeenTwice
	Confirmed
)

var trusts = spellings[Trust]{"", "seen_once", "seen_twice", "confirmed"}

func (t Trust) String() string                   { return trusts[t] }
func (Trust) Names() []string                    { return trusts.names() }
func (t Trust) MarshalText() ([]byte, error)     { return []byte(t.String()), nil }
func (t *Trust) UnmarshalText(text []byte) error { return trusts.read(text, t) }

// Status says whether a finding is open, or why it closed.
type Status uint8

// The statuses.
const (
	_ Status = iota
	Open
	Fixed
	NotReproduced
	Lapsed
	Expired
	Dismissed
)

var statuses = spellings[Status]{"", "open", "fixed", "not_reproduced", "lapsed", "expired", "dismissed"}

func (s Status) String() string                   { return statuses[s] }
func (Status) Names() []string                    { return statuses.names() }
func (s Status) MarshalText() ([]byte, error)     { return []byte(s.String()), nil }
func (s *Status) UnmarshalText(text []byte) error { return statuses.read(text, s) }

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
	value := slices.Index([]string{"null", "true", "false"}, string(text))
	if value < 0 {
		return fmt.Errorf("%.40s is not true or false", text)
	}
	*t = Taxes(value)
	return nil
}
