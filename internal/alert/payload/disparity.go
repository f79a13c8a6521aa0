package payload

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
)

// OpenedV3 is the body of disparity.opened in version 3.
type OpenedV3 struct {
	Event Event `json:"event" enum:"disparity.opened"`
	BodyV3
	Reason string `json:"reason,omitzero" enum:"now_over_threshold" doc:"If it was under the thresholds before."`
}

// OpenedV1 is the body of disparity.opened in version 1.
type OpenedV1 struct {
	Event Event `json:"event" enum:"disparity.opened"`
	BodyV1
}

// ClosedV3 is the body of disparity.closed in version 3.
type ClosedV3 struct {
	Closing
	BodyV3
}

// ClosedV1 is the body of disparity.closed in version 1.
type ClosedV1 struct {
	Closing
	BodyV1
}

// Closing says how a finding ended.
type Closing struct {
	Event       Event          `json:"event" enum:"disparity.closed"`
	CloseReason string         `json:"closeReason" enum:"fixed,not_reproduced,lapsed,expired,dismissed,withdrawn"`
	ClosedAt    chrono.Instant `json:"closedAt"`
}

// Disparity is what both versions say of a finding.
type Disparity struct {
	ID             ident.ID       `json:"id" doc:"The delivery's id, equal to the webhook-id header."`
	DisparityID    ident.ID       `json:"disparityId" doc:"The finding's id."`
	Hotel          Subject        `json:"hotel"`
	Seller         string         `json:"ota" example:"booking" doc:"The seller, as a lower-case slug."`
	StayDate       chrono.Date    `json:"stayDate" doc:"The arrival."`
	Occupancy      int            `json:"occupancy"`
	DirectPriceEur int64          `json:"directPriceEurMinor" doc:"The hotel's price a night, with any charges added."`
	SellerPriceEur int64          `json:"otaPriceEurMinor" doc:"The seller's price, on the same basis."`
	DeltaEur       int64          `json:"deltaEurMinor" doc:"How much less the seller asks, in euro cents."`
	DeltaPct       money.Percent  `json:"deltaPct" doc:"The gap as a share of the hotel's price."`
	DetectedAt     chrono.Instant `json:"detectedAt" doc:"When the check that opened the finding ended."`
}

// BodyV1 is a finding in version 1.
type BodyV1 struct {
	Version int `json:"version" enum:"1"`
	Disparity
	Confidence string `json:"confidence" enum:"sweep,confirmed"`
}

// BodyV3 is a finding in version 3.
type BodyV3 struct {
	Version int `json:"version" enum:"3"`
	Disparity
	Nights      int               `json:"nights,omitzero" doc:"The stay's length. Absent for one night."`
	Currency    string            `json:"currency,omitzero" doc:"The hotel's. It and its prices are absent for euros."`
	DirectPrice int64             `json:"directPriceMinor,omitzero"`
	SellerPrice int64             `json:"otaPriceMinor,omitzero"`
	Delta       int64             `json:"deltaMinor,omitzero"`
	CaseID      ident.ID          `json:"caseId" doc:"The case that the finding belongs to for life."`
	Trust       string            `json:"trust" enum:"seen_once,seen_twice,confirmed"`
	FindingKind string            `json:"findingKind" enum:"rate_disparity,lowest_price"`
	URL         string            `json:"url,omitzero" doc:"Its page. Absent while the server has no public address."`
	Evidence    DisparityEvidence `json:"evidence"`
}

// DisparityEvidence is the offers behind a finding.
type DisparityEvidence struct {
	Opening DisparityOffers `json:"opening" doc:"What opened the finding or, once seen twice, the first sighting."`
	Latest  DisparityOffers `json:"latest" doc:"What gives the finding's prices and trust."`
}

// DisparityOffers is the two sides of an undercut.
type DisparityOffers struct {
	Direct DisparityOffer `json:"direct"`
	Seller DisparityOffer `json:"seller"`
}

// DisparityOffer is what a source said of an offer. What it did not say is left out.
type DisparityOffer struct {
	Price                 int64          `json:"priceMinor" doc:"As stated, for the whole stay."`
	Currency              string         `json:"currency"`
	PriceEur              int64          `json:"priceEurMinor" doc:"The stated price in euro cents."`
	Source                string         `json:"source" enum:"booking_engine,seller_page,google"`
	PriceList             bool           `json:"priceList,omitzero" doc:"The hotel's list stood in for its engine."`
	Placement             string         `json:"placement,omitzero" enum:"organic,ad" doc:"On every Google price."`
	ReadAt                chrono.Instant `json:"readAt"`
	RoomLabel             string         `json:"roomLabel,omitzero"`
	RoomRef               string         `json:"roomRef,omitzero"`
	RoomType              DisparityRoom  `json:"roomType,omitzero"`
	Board                 string         `json:"board,omitzero" enum:"room_only,breakfast"`
	MappedBoard           string         `json:"mappedBoard,omitzero" enum:"room_only,breakfast"`
	Cancellation          string         `json:"cancellation" enum:"unknown,free,no_free_cancellation"`
	FreeCancellationUntil chrono.Date    `json:"freeCancellationUntil,omitzero"`
	Guests                int            `json:"guests,omitzero"`
	TaxesIncluded         *bool          `json:"taxesIncluded,omitzero" nullable:"false"`
	Link                  string         `json:"link,omitzero"`
}

// DisparityRoom is the hotel's room type that an offer belongs to.
type DisparityRoom struct {
	Name string `json:"name"`
	Rank int    `json:"rank" doc:"A better room has a higher rank."`
}
