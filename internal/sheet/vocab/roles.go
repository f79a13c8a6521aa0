package vocab

// Role is what a column holds.
type Role string

// The roles.
const (
	Unknown Role = "unknown" // not understood, so prices that differ in it are not like for like
	Ignore  Role = "ignore"  // known to say nothing about an offer

	Date      Role = "date"      // the arrival, or a season's first night
	Departure Role = "departure" // the morning on which the stay ends
	LastDate  Role = "lastDate"  // a season's last night
	Days      Role = "weekdays"  // the days of the week that a season's price is for
	Nights    Role = "nights"
	MinNights Role = "minNights"
	Guests    Role = "guests"
	Children  Role = "children"

	Hotel   Role = "hotel"
	Channel Role = "channel"
	Source  Role = "source"

	Price      Role = "price"
	PriceMinor Role = "priceMinor" // for the whole stay, in cents or the like
	Direct     Role = "direct"     // the hotel's own prices
	Seller     Role = "seller"     // the prices of the seller that the heading names
	Total      Role = "total"      // what the guest pays, which wins over a price beside it
	TaxAmount  Role = "taxAmount"  // a tax or fee that comes on top of the price
	PreTax     Role = "preTax"
	Taxes      Role = "taxes" // whether the price includes them
	Currency   Role = "currency"

	Room         Role = "room"
	RoomRef      Role = "roomRef"
	RatePlan     Role = "ratePlan"
	Board        Role = "board"
	Cancellation Role = "cancellation"
	FreeUntil    Role = "freeUntil"
	MixedTerms   Role = "terms"      // any of board, cancellation and audience
	OtherTerms   Role = "otherTerms" // only in our own exports
	PriceGuests  Role = "priceGuests"
	SoldOut      Role = "soldOut"
	Availability Role = "availability"
	Placement    Role = "placement"
	Audience     Role = "audience"
	Deal         Role = "deal"
	Link         Role = "link"

	ReadAt   Role = "readAt"
	ReadTime Role = "readTime" // the time of day, where ReadAt has only the date
)

// Roles is those that a user can give a column, in the order that a form offers them.
var Roles = []Role{
	Ignore, Date, Channel, Price, PriceMinor, Direct, Seller, Total, TaxAmount, PreTax, Taxes, Currency,
	Hotel, Guests, Children, Nights, Departure, MinNights, LastDate, Days,
	Room, RoomRef, RatePlan, Board, Cancellation, FreeUntil, MixedTerms, PriceGuests, Audience,
	SoldOut, Availability, Source, Placement, Deal, Link, ReadAt, ReadTime,
}
