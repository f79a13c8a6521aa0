package mail

import (
	"net/url"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
)

// Links is the server's public URL. Its methods are all the pages that e-mails and alerts link to.
type Links string

// Home is the overview of an account's hotels.
func (l Links) Home() string { return string(l) + "/" }

// Hotel is a hotel's queue.
func (l Links) Hotel(id ident.ID) string { return string(l) + "/hotels/" + id.String() }

// Alerts is a hotel's alert rule, and where its alerts go.
func (l Links) Alerts(hotel ident.ID) string { return l.Hotel(hotel) + "/settings/alerts" }

// Deliveries is the log of a hotel's deliveries.
func (l Links) Deliveries(hotel ident.ID) string { return l.Hotel(hotel) + "/settings/deliveries" }

// Leaks is a hotel's other leaks.
func (l Links) Leaks(hotel ident.ID) string { return l.Hotel(hotel) + "/leaks" }

// Destinations is where the account's alerts go.
func (l Links) Destinations() string { return string(l) + "/settings/destinations" }

// Failures is the account's deliveries that have failed.
func (l Links) Failures() string { return string(l) + "/settings/failures" }

// Digests is the recipients that follow several hotels.
func (l Links) Digests() string { return string(l) + "/settings/digests" }

// Report is the parity report of all hotels for some arrivals.
func (l Links) Report(from, to chrono.Date) string { return string(l) + reportPage(from, to) }

// HotelReport is one hotel's.
func (l Links) HotelReport(hotel ident.ID, from, to chrono.Date) string {
	return l.Hotel(hotel) + reportPage(from, to)
}

func reportPage(from, to chrono.Date) string {
	return "/parity?from=" + from.String() + "&to=" + to.String()
}

// Sources is the account's provider keys.
func (l Links) Sources() string { return string(l) + "/settings/sources" }

// Case is a case's page.
func (l Links) Case(id ident.ID) string { return string(l) + "/cases/" + id.String() }

// Finding is a finding's evidence.
func (l Links) Finding(id ident.ID) string { return string(l) + "/findings/" + id.String() }

// AreLocal reports that the links would only work on the server's own machine.
func (l Links) AreLocal() bool {
	address, err := url.Parse(string(l))
	return err != nil || isThisMachine(address.Hostname())
}
