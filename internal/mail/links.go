package mail

import "github.com/stayparity/stayparity/internal/base/ident"

// Links is the server's public URL. Its methods are all the pages that e-mail links to.
type Links string

// Home is the overview of an account's hotels.
func (p Links) Home() string { return string(p) + "/" }

// Hotel is a hotel's queue.
func (p Links) Hotel(id ident.ID) string { return string(p) + "/hotels/" + id.String() }

// Alerts is a hotel's alert rule, and where its alerts go.
func (p Links) Alerts(hotel ident.ID) string { return p.Hotel(hotel) + "/settings/alerts" }

// Deliveries is the log of a hotel's webhooks.
func (p Links) Deliveries(hotel ident.ID) string { return p.Hotel(hotel) + "/settings/deliveries" }

// Sources is the account's provider keys.
func (p Links) Sources() string { return string(p) + "/settings/sources" }

// Case is a case's page.
func (p Links) Case(id ident.ID) string { return string(p) + "/cases/" + id.String() }

// Finding is a finding's evidence.
func (p Links) Finding(id ident.ID) string { return string(p) + "/findings/" + id.String() }
