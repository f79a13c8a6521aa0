package main

import (
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sandbox"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs/jobstest"
	"github.com/stayparity/stayparity/internal/store/secret"
	"github.com/stayparity/stayparity/internal/store/storetest"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

const nightsToCheck = 4

// jobSite is a database with work of every kind that is due, and the providers and mail server to do it with.
type jobSite struct {
	rig.Installation
	t *testing.T

	// office sets the work up and looks at its results. It serves nothing, and so runs no job.
	office *server.Server
	behind atomic.Int64 // how far its clock is
	actor  account.Actor
	mail   *mailtest.Server

	sandbox      *sandbox.Sandbox
	providersURL string
	searches     atomic.Int64
	hanging      atomic.Bool

	checked  hotel.Hotel
	imported [2]hotel.Hotel
	upload   ident.ID
}

func TestNoCheckImportDigestOrNoticeIsLostOrDoneTwiceWhenANodeIsKilled(t *testing.T) {
	t.Parallel()
	s := newJobSite(t)
	s.addChecks()
	s.addImport()
	s.addDigest()
	s.addNotice()

	// The first node gets stuck in the middle of each: at a provider that hangs, at a hotel that is locked,
	// and at a mail server that never answers.
	silentMail, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer silentMail.Close()
	unlock := s.lock(s.imported[1])
	first := s.serve("smtp://" + silentMail.Addr().String())
	servertest.Eventually(t, "the first node is in the middle of every job", func() bool {
		return s.hanging.Load() && s.findings(s.imported[0]) > 0 && s.countJobs(`state = 'running'`) == 4
	})

	s.serve(s.mail.URL)
	first.Kill()
	unlock()
	jobstest.RescueSoon(t, s.office.DB)
	s.serve(s.mail.URL)

	servertest.Eventually(t, "the other nodes finish the work", func() bool {
		jobstest.RetryNow(t, s.office.DB)
		return s.countJobs(`finalized_at IS NULL`) == 0
	})
	s.verifyChecks()
	s.verifyImport()
	s.verifyMail()
}

func newJobSite(t *testing.T) *jobSite {
	s := &jobSite{t: t, mail: mailtest.Start(t)}
	s.Installation = rig.Installation{Binary: binary, Data: storetest.Postgres(t), SecretKey: secret.NewKey()}

	s.sandbox = sandbox.New(sandbox.Market{Clock: chrono.Now, Hotels: []sandbox.Hotel{listedHotel}, Offers: undercut})
	web := httptest.NewServer(http.HandlerFunc(s.serveProviders))
	t.Cleanup(web.Close)
	s.providersURL = web.URL

	var err error
	s.office, err = server.Open(t.Context(), server.Config{
		Data:         s.Data,
		SecretKey:    s.SecretKey,
		Offline:      true,
		ProviderURLs: sandbox.URLs(web.URL),
		SMTPURL:      s.mail.URL,
		MailFrom:     mailFrom,
		PublicURL:    publicURL,
		Log:          slog.New(slog.DiscardHandler),
		Now:          func() chrono.Instant { return chrono.Now().Add(-time.Duration(s.behind.Load())) },
	})
	must(t, err)
	t.Cleanup(func() { s.office.Close() })

	created, err := s.office.Accounts.Create(t.Context(), "Test group", "admin@hotel.example")
	must(t, err)
	s.actor, err = s.office.Accounts.Authenticate(t.Context(), created.APIToken)
	must(t, err)
	return s
}

const (
	mailFrom  = "parity@hotel.example"
	publicURL = "https://parity.hotel.example"
)

var listedHotel = sandbox.Hotel{Number: 1, Name: "Hotel Aurora", Currency: money.EUR, Zone: time.UTC}

func undercut(sandbox.Hotel, parity.Stay, parity.Source) []parity.Reading {
	return []parity.Reading{
		{Channel: parity.Direct, Offer: parity.Offer{Price: 20000}},
		{Channel: "booking", Offer: parity.Offer{Price: 17000}},
	}
}

// serveProviders never answers the second search.
func (s *jobSite) serveProviders(w http.ResponseWriter, r *http.Request) {
	if strings.HasPrefix(r.URL.Path, "/serpapi/search") && s.searches.Add(1) == 2 {
		s.hanging.Store(true)
		<-r.Context().Done()
		return
	}
	s.sandbox.ServeHTTP(w, r)
}

func (s *jobSite) serve(smtpURL string) *rig.Node {
	node, err := s.Serve(s.t.Context(),
		"--provider-url", "serpapi="+sandbox.URLs(s.providersURL)["serpapi"],
		"--smtp-url", smtpURL, "--mail-from", mailFrom, "--public-url", publicURL)
	must(s.t, err)
	s.t.Cleanup(node.Kill)
	return node
}

// newHotel is in a time zone where it is about noon, so that no night begins or ends during the test.
func (s *jobSite) newHotel(name string) hotel.Hotel {
	zone := fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12)
	details := hotel.Details{Name: name, Currency: money.EUR, Timezone: zone}
	h, err := s.office.Hotels.Create(s.t.Context(), s.actor, details)
	must(s.t, err)
	return h
}

func (s *jobSite) addChecks() {
	ctx, connections := s.t.Context(), s.office.Connections
	s.checked = s.newHotel(listedHotel.Name)

	key := connect.KeyChange{Credentials: source.Values{"apiKey": sandbox.Key}}
	must(s.t, connections.SaveKey(ctx, s.actor, "serpapi", key))
	checkPlan := connect.CheckPlan{NightsAhead: nightsToCheck, PartySizes: []int{2}}
	must(s.t, connections.SetPlan(ctx, s.actor, s.checked.ID, checkPlan))

	link := connect.LinkChange{Reference: listedHotel.Reference("serpapi")}
	_, err := connections.Link(ctx, s.actor, s.checked.ID, "serpapi", link)
	must(s.t, err)
}

func (s *jobSite) addImport() {
	ctx := s.t.Context()
	s.imported = [2]hotel.Hotel{s.newHotel("Casa Brisa"), s.newHotel("Villa Marisol")}

	sheet := "Hotel,Date,Room,Direct,Booking.com\n"
	for _, h := range s.imported {
		sheet += fmt.Sprintf("%s,%s,Double,200,170\n", h.Name, h.Today(chrono.Now())+9)
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(sheet)), nil }
	file := importer.File{Name: "rates.csv", Size: int64(len(sheet)), Open: open}

	upload, err := s.office.Imports.Upload(ctx, s.actor, 0, []importer.File{file})
	must(s.t, err)
	must(s.t, s.office.Imports.Start(ctx, s.actor, upload.ID))
	s.upload = upload.ID
}

// addDigest subscribes two days ago, to a hotel that has had a finding since.
func (s *jobSite) addDigest() {
	ctx := s.t.Context()
	h := s.newHotel("Pension Lipa")

	s.behind.Store(int64(48 * time.Hour))
	daily := digest.Schedule{Frequency: digest.Daily, Hour: 7}
	_, err := s.office.Digests.Add(ctx, s.actor, h.ID,
		digest.Subscription{Email: "desk@hotel.example", Schedule: daily})
	must(s.t, err)
	s.behind.Store(0)

	check := rig.Prices(parity.NewStay(h.Today(chrono.Now())+9, 1, 2), chrono.Now(), rig.DirectPrice*9/10, "booking")
	_, err = s.office.Monitor.Check(ctx, s.actor, h.ID, check.Readings)
	must(s.t, err)
}

// addNotice has a provider refuse its key, which administrators must hear of.
func (s *jobSite) addNotice() {
	wrong := connect.KeyChange{Credentials: source.Values{"apiKey": "wrong"}}
	must(s.t, s.office.Connections.SaveKey(s.t.Context(), s.actor, "searchapi", wrong))
	_, err := s.office.Connections.TestKey(s.t.Context(), s.actor, "searchapi")
	must(s.t, err)
}

// lock keeps every check of a hotel waiting.
func (s *jobSite) lock(h hotel.Hotel) (unlock func()) {
	tx, err := s.office.DB.Pool().BeginTx(s.t.Context(), nil)
	must(s.t, err)
	_, err = tx.ExecContext(s.t.Context(), `SELECT 1 FROM hotels WHERE id = $1 FOR NO KEY UPDATE`, h.ID)
	must(s.t, err)
	return func() { must(s.t, tx.Rollback()) }
}

func (s *jobSite) countJobs(condition string) int {
	count, err := store.Value[int](s.t.Context(), s.office.DB, store.Unscoped,
		`SELECT count(*) FROM river_job WHERE kind <> 'chore' AND `+condition)
	must(s.t, err)
	return count
}

func (s *jobSite) findings(h hotel.Hotel) int {
	open, err := finding.AllOpen(s.t.Context(), s.office.DB, h.Scope())
	must(s.t, err)
	return len(open)
}

func (s *jobSite) verifyChecks() {
	log, err := s.office.Schedule.Log(s.t.Context(), s.actor, schedule.LogFilter{}, store.Page{})
	must(s.t, err)

	firstReads := map[schedule.Status]int{}
	for _, run := range log.Items {
		if run.Reason == plan.FirstRead {
			firstReads[run.Status]++
		}
	}
	want := map[schedule.Status]int{schedule.Done: nightsToCheck, schedule.Failed: 1}
	servertest.Equal(s.t, "first reads, with the one cut short", firstReads, want)
	servertest.Equal(s.t, "findings of the checks", s.findings(s.checked), nightsToCheck)

	// The read that was cut short may have been billed, so it stays counted.
	status, err := s.office.Connections.Provider(s.t.Context(), s.actor, "serpapi")
	must(s.t, err)
	servertest.Equal(s.t, "paid reads", status.Budget.Used, int(s.searches.Load()))
}

func (s *jobSite) verifyImport() {
	ctx := s.t.Context()
	upload, err := s.office.Imports.Get(ctx, s.actor, s.upload)
	must(s.t, err)
	servertest.Equal(s.t, "the upload's state", upload.State, importer.Imported)

	for _, h := range s.imported {
		history, err := s.office.Imports.History(ctx, s.actor, h.ID, store.Page{})
		must(s.t, err)
		if len(history.Items) != 1 || !history.Items[0].Complete || history.Items[0].NewReads != 2 {
			s.t.Errorf("the imports of %s are %+v", h.Name, history.Items)
		}
		servertest.Equal(s.t, "findings of "+h.Name, s.findings(h), 1)
	}
}

// verifyMail first has the chores look for due mail once more.
func (s *jobSite) verifyMail() {
	must(s.t, s.office.Digests.Dispatch(s.t.Context()))
	must(s.t, s.office.Notices.Dispatch(s.t.Context()))
	servertest.Eventually(s.t, "no job is left", func() bool { return s.countJobs(`finalized_at IS NULL`) == 0 })

	mails := map[string]int{}
	for len(s.mail.Inbox) > 0 {
		mails[strings.Trim((<-s.mail.Inbox).Header.Get("To"), "<>")]++
	}
	servertest.Equal(s.t, "mails by address", mails, map[string]int{"desk@hotel.example": 1, "admin@hotel.example": 1})
}
