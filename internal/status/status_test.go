package status_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/mail/mailtest"
	"github.com/stayparity/stayparity/internal/schedule/scheduletest"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/status"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func wantStates(t *testing.T, a *servertest.Account, host string, want map[status.Part]status.State) {
	t.Helper()
	items, err := a.Server.Status.Items(t.Context(), a.Actor, host)
	servertest.Must(t, err)

	got := map[status.Part]status.State{}
	for _, item := range items {
		if _, wanted := want[item.Part]; wanted {
			got[item.Part] = item.State
		}
	}
	servertest.Equal(t, "states", got, want)
}

func TestABareServerSaysWhatIsNotSetUp(t *testing.T) {
	a := servertest.Start(t, storetest.SQLite(t)).NewAccount()

	wantStates(t, a, "127.0.0.1", map[status.Part]status.State{
		status.PublicAddress: status.NotSetUp,
		status.Mail:          status.NotSetUp,
		status.Backup:        status.NotSetUp,
		status.Sources:       status.NotSetUp,
	})
}

func TestAServerThatIsSetUpSaysWhatStopsWorking(t *testing.T) {
	backups := t.TempDir()
	s := servertest.Start(t, storetest.SQLite(t), func(config *server.Config) {
		config.PublicURL = "https://parity.hotel.example"
		config.SMTPURL = mailtest.Start(t).URL
		config.MailFrom = "parity@hotel.example"
		config.Operations.KeepBackups = 7
		config.Operations.BackupFolder = backups
	})
	h := s.NewAccount().NewHotel("Hotel Aurora")
	servertest.Must(t, s.Backups.MakeIfDue(t.Context()))

	wantStates(t, h.Account, "parity.hotel.example", map[status.Part]status.State{
		status.PublicAddress: status.Working,
		status.Mail:          status.Working,
		status.Backup:        status.Working,
		status.Deliveries:    status.Working,
	})

	s.Receiver.Answer(h.Hook, servertest.Status(http.StatusGone))
	h.Undercut(18000, 30)
	h.Settled()
	s.Clock.Advance(27 * time.Hour)
	h.Server = s.Node(func(config *server.Config) {
		config.PublicURL = "https://parity.hotel.example"
		config.SMTPURL = "smtp://127.0.0.1:1"
	})

	wantStates(t, h.Account, "other.hotel.example", map[status.Part]status.State{
		status.PublicAddress: status.Unknown,
		status.Mail:          status.Failing,
		status.Backup:        status.Failing,
		status.Deliveries:    status.Failing,
	})
}

func TestSourcesAreFailingWhileTheyAreNotRead(t *testing.T) {
	scheduletest.Run(t, readsFailAndRecover, aBudgetIsUsedUpAndRaised)
}

func aBudgetIsUsedUpAndRaised(t *testing.T, w *scheduletest.World) {
	w.NewHotel(0, 2).Connect("serpapi")
	w.Pass(0)

	w.SetKey("serpapi", w.Provider("serpapi").Budget.Used)
	wantStates(t, w.Account, "127.0.0.1", map[status.Part]status.State{status.Sources: status.Failing})

	w.SetKey("serpapi", 300)
	wantStates(t, w.Account, "127.0.0.1", map[status.Part]status.State{status.Sources: status.Working})
}

func readsFailAndRecover(t *testing.T, w *scheduletest.World) {
	w.Sandbox.Fail("serpapi", source.BadReply)
	w.NewHotel(0, 10).Connect("serpapi")
	w.Pass(time.Minute)
	wantStates(t, w.Account, "127.0.0.1", map[status.Part]status.State{status.Sources: status.Failing})

	w.Sandbox.Fail("serpapi", "")
	w.Pass(time.Hour)
	wantStates(t, w.Account, "127.0.0.1", map[status.Part]status.State{status.Sources: status.Working})
}

func TestSourcesAreNotWorkingWhileALinkBringsNothingToCompare(t *testing.T) {
	scheduletest.Run(t, aPageHasNoDirectPrice, anEngineIsLeftAlone, googleLacksTheHotel, nothingIsOnSale)
}

func wantSources(t *testing.T, w *scheduletest.World, state status.State, words ...string) {
	t.Helper()
	items, err := w.Status.Items(t.Context(), w.Account.Actor, "127.0.0.1")
	servertest.Must(t, err)

	sources := items[slices.IndexFunc(items, func(item status.Item) bool { return item.Part == status.Sources })]
	servertest.Equal(t, "the state of the sources", sources.State, state)
	for _, word := range words {
		if !strings.Contains(sources.Message, word) {
			t.Errorf("no %q in %q", word, sources.Message)
		}
	}
}

func aPageHasNoDirectPrice(t *testing.T, w *scheduletest.World) {
	first, second := w.NewHotel(0, 2), w.NewHotel(1, 2)
	w.NewHotel(2, 2) // it has no link, and may get its prices from files
	first.Connect("apify")
	second.Link("apify")
	wantSources(t, w, status.NotSetUp, "Hotel A: The page on Booking.com is not read", "also affects 1 other hotel.")

	first.Connect("apaleo")
	second.Link("apaleo")
	w.Pass(0)
	wantSources(t, w, status.Working)
}

func anEngineIsLeftAlone(t *testing.T, w *scheduletest.World) {
	w.NewHotel(0, 2).Connect("serpapi", "apaleo")
	w.Pass(0)

	w.Account.OK("DELETE", "/sources/serpapi", nil)
	wantSources(t, w, status.NotSetUp, "Hotel A: No seller's prices are read.")
}

func googleLacksTheHotel(t *testing.T, w *scheduletest.World) {
	w.Change(func(prices *scheduletest.Prices) { prices.HiddenHotel = true })
	w.NewHotel(0, 6).Connect("serpapi")
	w.Pass(0)
	wantSources(t, w, status.NotSetUp, "Hotel A: Google lists no price of the hotel's own")
}

func nothingIsOnSale(t *testing.T, w *scheduletest.World) {
	h := w.NewHotel(0, 4)
	h.Close(4)
	h.Connect("serpapi")
	w.Pass(0)
	wantSources(t, w, status.Failing, "Hotel A: ", "found nothing on sale")
}
