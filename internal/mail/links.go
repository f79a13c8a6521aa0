package mail

import "github.com/stayparity/stayparity/internal/base/ident"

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
func (l Links) Failures() string { return string(l) + "/settings/deliveries?status=failed" }

// Sources is the account's provider keys.
func (l Links) Sources() string { return string(l) + "/settings/sources" }

// Case is a case's page.
func (l Links) Case(id ident.ID) string { return string(l) + "/cases/" + id.String() }

// Finding is a finding's evidence.
func (l Links) Finding(id ident.ID) string { return string(l) + "/findings/" + id.String() }
