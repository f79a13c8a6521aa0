//nolint:misspell // six languages
package sheet_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

var now = chrono.InstantOf(time.Date(2027, 3, 10, 12, 0, 0, 0, time.UTC))

func read(content string, options sheet.Options) (sheet.Result, error) {
	return sheet.File{Name: "rates.csv", Content: content}.Read(options, now, nil)
}

// brief writes each reading on a line, without what is usual: the year 2027, two guests, euros and one hotel.
func brief(result sheet.Result) string {
	var lines []string
	for _, hotel := range result.Hotels {
		for _, r := range hotel.Readings() {
			parts := []string{strings.TrimPrefix(r.Date.String(), "2027-"), string(r.Channel), "sold out"}
			if !r.SoldOut {
				parts[2] = strings.TrimSuffix(r.Currency.Decimal(r.Price), ".00") + strings.TrimPrefix(string(r.Currency), "EUR")
			}
			if r.Occupancy != 2 {
				parts = append(parts, fmt.Sprint("for ", r.Occupancy))
			}
			if parts = append(parts, r.RoomLabel, r.Board.String()); r.Cancellation != 0 {
				parts = append(parts, r.Cancellation.String())
			}
			if r.Audience != parity.Public {
				parts = append(parts, r.Audience.String())
			}
			if len(result.Hotels) > 1 {
				parts = append(parts, "at", hotel.Name)
			}
			lines = append(lines, strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

const plain = "03-13 booking 180; 03-13 direct 200"

var sheets = []struct{ name, content, want string }{
	{"German, dates down", "Ratenvergleich März (in EUR)\n\nTag;Datum;Auslastung;Eigene Website;Booking.com;HRS\nSa;13.03.27;81%;1.200,00;1.180,50;ausgebucht\nSo;14.03.27;60%;950;mind. 2 Nächte;k.A.\nSumme;;;2.150;;\n",
		"03-13 booking 1180.50; 03-13 direct 1200; 03-13 hrs sold out; 03-14 direct 950"},
	{"French, an offer a row", "Date d'arrivée\tCanal\tChambre\tRepas\tAnnulation\tPersonnes\tTarif (€)\nsam. 13 mars 2027\tSite officiel\tDouble\tPetit-déjeuner inclus\tGratuite\t1\t1\u202f200,5\n13/03/2027\tExpedia.fr\tDouble\tSans petit-déjeuner\tNon remboursable\t1\tComplet\n",
		"03-13 direct 1200.50 for 1 Double breakfast free; 03-13 expedia sold out for 1 Double room_only no_free_cancellation"},
	{"Italian, dates across with rooms", "Canale;Camera;sab 13 mar 2027;mar 16 mar 2027\nSito ufficiale;Doppia;€ 200;€ 210\n;Suite;€ 300;Esaurito\nBooking.com;Doppia;€ 180;-\n;Suite;€ 290;n.d.\nOccupazione;;80%;75%\n",
		"03-13 booking 180 Doppia; 03-13 booking 290 Suite; 03-13 direct 200 Doppia; 03-13 direct 300 Suite; 03-16 direct 210 Doppia; 03-16 direct sold out Suite"},
	{"Czech, no year in the dates", "Ceny v Kč – prosinec 2026\n;31.12.;1.1.\nNáš web;4 850,-;3.900\nBooking;4 500,-;obsazeno\n",
		"01-01 booking sold out; 01-01 direct 3900CZK; 2026-12-31 booking 4500CZK; 2026-12-31 direct 4850CZK"},
	{"Spanish, the hotel's name", "Fecha;Ocupación;Hotel Mirador;Booking.com;Diferencia\n13-mar-27;78;200 €;180 €;20 €\n", plain},
	{"a bare name from the title", "Aurora rate check, EUR\nDate,Booking.com,Aurora\n2027-03-13,180,200\n", plain},
	{"the hotel's address", "Date,hotel-aurora.cz,Booking.com\n2027-03-13,€200,€180\n", plain},
	{"the hotel's name among channels", "Date,Site,Rate\n2027-03-13,Hotel Aurora,200 EUR\n2027-03-13,Booking.com,180 EUR\n", plain},
	{"price words in headings", "Check-in,Check-out,Our price (EUR),Booking.com price (EUR),Booking vs direct,Cheapest OTA,ADR,Rooms left\n2027-03-13,2027-03-14,200,180,20,Booking.com,170,150\n", plain},
	{"competitors beside channels", "Date,Direct,Booking.com,Hotel Savoy,Belvedere,Compset avg\n2027-03-13,€200,€180,€150,€160,€155\n", plain},
	{"an unfamiliar seller in parity", "Date,Direct,Booking.com,Roomsy\n2027-03-13,€200,€180,€200\n", plain + "; 03-13 roomsy 200"},
	{"a currency in a footnote", "Date,Brand.com,Booking.com\n2027-03-13,200,180\n\nAll prices in EUR\n", plain},
	{"a row of units", "Date,Direct,Booking.com\n,EUR,EUR\n2027-03-13,200,180\n", plain},
	{"details above", "From,13/03/2027,To,14/03/2027\nCurrency,EUR\nNights,1,Adults,3\n\nOTA,13/03/2027\nDirect,200\nBooking,180\n", "03-13 booking 180 for 3; 03-13 direct 200 for 3"},
	{"serials across", "Rates in €,46459,46460\n,Sat,Sun\nDirect,200,\nBooking,180,\n", plain},
	{"forints that look like serials", "Date,Direct (HUF),Booking (HUF)\n46459,46000,45000\n", "03-13 booking 45000HUF; 03-13 direct 46000HUF"},
	{"month first", "Date,Direct,Expedia\n3/4/2027,US$200,$180\n3/13/2027,,\n", "03-04 direct 200USD; 03-04 expedia 180USD"},
	{"a weekday settles the order", "Day,Date,Direct,Booking\nSat,03/04/2027,£200,£180\n", "04-03 booking 180GBP; 04-03 direct 200GBP"},
	{"nights in a row, day first", "Date,Direct\n03/03/2027,\n04/03/2027,€200\n05/03/2027,\n", "03-04 direct 200"},
	{"nights in a row, month first", "Channel,3/3/27,3/4/27,3/5/27\nDirect,,€200,\n", "03-04 direct 200"},
	{"Spanish puts the day first", "Fecha;Web;Booking\n04/03/2027;200 €;\n", "03-04 direct 200"},
	{"a French label puts the day first", ";04/03/2027\nSite officiel;200 €\n", "03-04 direct 200"},
	{"a later check-out", "Check-in,Check-out,Channel,Price\n2027-03-13,2027-03-15,Direct,€400\n2027-03-13,2027-03-14,Direct,€200\n2027-03-13,2027-03-14,Booking,€180\n", plain},
	{"a competitor that once has the same price", "Date,Direct,Booking,Miramar\n2027-03-13,€200,€180,€150\n2027-03-14,€210,,€210\n2027-03-15,€220,,€170\n", plain + "; 03-14 direct 210; 03-15 direct 220"},
	{"quotation marks as typed", "\"Best rates\" check\nDate, Notes, Direct, Booking\n2027-03-13,55\" TV, \"€200\", €180\n", plain},
	{"złoty in a code page", encoded(charmap.Windows1250, "Date;Direct\n13.03.2027;200,00 zł\n"), "03-13 direct 200PLN"},
	{"children, and a length of stay in words", "Date,Channel,Children,LOS,Guests per room,Price\n2027-03-13,Direct,0,LOS1,1,€200\n2027-03-13,Direct,2,LOS1,1,€300\n2027-03-13,Direct,0,LOS2,1,€400\n", "03-13 direct 200 for 1"},
	{"a column of competitors", "Date,Channel,Competitor,Price\n2027-03-13,Direct,Aurora,€200\n2027-03-13,Booking,Lido,€150\n", "03-13 booking 150 at Lido; 03-13 direct 200 at Aurora"},
	{"extras among the channels", "Channel,2027-03-13\nCity tax,€3\nDirect,€200\nBooking,€180\nArrivals,14\nRoomsy,€170\n", plain + "; 03-13 roomsy 170"},
	{"a competitor among unheaded rows", ",2027-03-13\nDirect,€200\nBooking,€180\nMiramar,€150\nRoomsy,€200\n", plain + "; 03-13 roomsy 200"},
	{"blocks that are not the hotel's prices", "Date,Direct,Booking\n2027-03-13,€200,€180\nRooms sold\nDate,Direct,Booking\n2027-03-13,12,5\nApril\nDate,Direct,Booking\n2027-04-13,€210,\nDate,Miramar,Bellevue\n2027-03-13,€150,€140\n", plain + "; 04-13 direct 210"},
	{"channels over rooms", ",Direct,,Booking.com,\nDate,Double,Suite,Double,Suite\n2027-03-13,€200,€300,€180,€290\n",
		"03-13 booking 180 Double; 03-13 booking 290 Suite; 03-13 direct 200 Double; 03-13 direct 300 Suite"},
	{"rooms over channels", "Date,Double room,,Suite,\n,Direct,Booking.com,Direct,Booking.com\n2027-03-13,€200,€180,€300,€290\n",
		"03-13 booking 180 Double room; 03-13 booking 290 Suite; 03-13 direct 200 Double room; 03-13 direct 300 Suite"},
	{"differences under a heading of their own", ",Rates,,Difference\nDate,Direct,Booking.com,Booking.com\n2027-03-13,€200,€180,€20\n", plain},
	{"differences under a channel's name", "Date,Direct,Booking.com,Booking.com %,Booking +/-,Booking.com\n2027-03-13,€200,€180,10,20,€20\n", plain},
	{"an unfamiliar heading over the only numbers", "Date,Channel,Quote\n2027-03-13,Direct,€200\n2027-03-13,Booking,€180\n", plain},
	{"a block for each party", "Single occupancy\nDate,Direct\n2027-03-13,€150\nDouble occupancy\nDate,Direct\n2027-03-13,€200\n", "03-13 direct 150 for 1; 03-13 direct 200"},
	{"a room for each channel", "Date,Direct price,Direct room,Booking price,Booking room\n2027-03-13,€200,Twin,€180,Single\n", "03-13 booking 180 Single; 03-13 direct 200 Twin"},
	{"channel and room in one label", ",2027-03-13,2027-03-14\nDirect - Double,€200,\nBooking.com - Double,€180,\nBooking.com (Genius),€160,\n", "03-13 booking 160 member; 03-13 booking 180 Double; 03-13 direct 200 Double"},
	{"a block for each room", "Double room\nChannel,2027-03-13\nDirect,€200\nBooking,€180\n\nSuite\nChannel,2027-03-14\nDirect,€300\nBooking,€290\n",
		"03-13 booking 180 Double room; 03-13 direct 200 Double room; 03-14 booking 290 Suite; 03-14 direct 300 Suite"},
	{"one title names no room", "Standard room | EUR\nDate,Direct,Booking\n2027-03-13,200,180\n", plain},
	{"a block for each hotel", "Hotel Aurora\nDate,Direct,Booking\n2027-03-13,€200,€180\nHotel Lido\nDate,Booking,Direct\n2027-03-13,€90,€100\n",
		"03-13 booking 180 at Hotel Aurora; 03-13 booking 90 at Hotel Lido; 03-13 direct 100 at Hotel Lido; 03-13 direct 200 at Hotel Aurora"},
	{"a column of hotels", "Property,Date,Website,Agoda\nAurora,2027-03-13,€200,\n,2027-03-14,,€180\nLido,2027-03-13,€100,\n", "03-13 direct 100 at Lido; 03-13 direct 200 at Aurora; 03-14 agoda 180 at Aurora"},
	{"merged dates", "Date,Channel,Price,Currency\n2027-03-13,Direct,200,EUR\n,Booking.com,180,\nTotal,,380,\n,,380,\n", plain},
	{"a pair a row", "Date,OTA,Direct price,OTA price,Currency\n2027-03-13,Booking.com,200,180,eur\n", plain},
	{"the API's names", "stayDate,occupancy,channel,source,priceMinor,currency\n2027-03-13,2,direct,booking_engine,20000,EUR\n2027-03-13,2,booking,seller_page,18000,EUR\n", plain},
	{"yes and no", "Date,Source,Breakfast,Non-refundable,Status,Price €\n2027-03-13,Direct,yes,no,,200\n2027-03-13,Booking,no,yes,Sold out,\n", "03-13 booking sold out room_only no_free_cancellation; 03-13 direct 200 breakfast free"},
	{"terms denied", "Datum;Kanal;Verpflegung;Storno;Preis\n13.3.2027;Direkt;kein Frühstück;nicht kostenfrei stornierbar;200 €\n13.3.2027;HRS;Frühstück gegen Aufpreis;Free, no prepayment;180 €\n",
		"03-13 direct 200 room_only no_free_cancellation; 03-13 hrs 180 room_only free"},
	{"a bare name under demand", "Channel,2027-03-13\nDemand,80\nAurora,200 €\nBooking.com,180 €\nLowest,180 €\n", plain},
	{"longer stays", "Date,Nights,Channel,Price\n2027-03-13,1,Direct,€200\n2027-03-13,1,Booking,€180\n2027-03-13,2,Agoda,€150\n", plain},
	{"words are never numbers", "Date,Direct,Booking,Agoda,Expedia,Trip.com,HRS,Vio,Kayak\n2027-03-13,€200,€180,LOS2,Min. 2 nights,1 guest only,-5,15%,2 left\n", plain},
	{"year, month and day apart", "Jahr;Monat;Tag;Direkt;Booking\n2027;3;13;200 €;180 €\n;;14.;210 €;\n;4;1;220 €;\n", plain + "; 03-14 direct 210; 04-01 direct 220"},
	{"day before month, and weekdays", "Tarifas 2027\nDía,Fecha,Mes,Canal,Precio\nsáb,13,mar,Web,200 €\nsáb,13,mar,Booking,180 €\nmar,13,abr,Web,220 €\n", plain + "; 04-13 direct 220"},
	{"a month that Excel made a date", "Month,Day,Direct,Booking\n2027-03-01,13,€200,€180\n", plain},
	{"days under a month", "Preise pro Nacht, März 2027\nStand: 28. Februar 2027\nTag;Direkt;Booking\nSa 13;200 €;180 €\nApril\n1;220 €;\n31;;\n", plain + "; 04-01 direct 220"},
	{"days of each channel", "03/2027\nChannel,Day,Price\nDirect,13,€200\nDirect,14,€210\nBooking,13,€180\n", plain + "; 03-14 direct 210"},
	{"days across, into a new year", ",December 2026,,January\nChannel,30,31,1\nDirect,€200,,€220\nRooms left,3,4,5\nBooking,,€180,\n", "01-01 direct 220; 2026-12-30 direct 200; 2026-12-31 booking 180"},
	{"a block of days for each month", "March 2027,12,13,14\nDirect,,€200\nBooking,,€180\n\nApril 2027,1,2,3\nDirect,€220\n", plain + "; 04-01 direct 220"},
	{"a month after the hotel's name", "Hotel Aurora March 2027\nDay,Direct,Booking\n13,€200,€180\nRates May\nDay,Direct,Booking\n2,€220,\n", plain + "; 05-02 direct 220"},
	{"a month's days for each room", "March 2027\nDouble room\nChannel,12,13,14\nDirect,,€200\nSuite\nChannel,12,13,14\nDirect,,€300\n", "03-13 direct 200 Double room; 03-13 direct 300 Suite"},
	{"days counted beside dates", "April 2027\nDay,Date,Direct,Booking\n1,2027-03-13,€200,€180\n", plain},
	{"a late accent", strings.Repeat("\n", 5000) + "Date,Direct,Booking\n2027-03-13,200 €,180 €\n", plain},
	{"a late accent in a code page", strings.Repeat("\n", 5000) + "Date,Direct,Booking\n2027-03-13,200 \x80,180 \x80\n", plain},
	{"Czech Windows", encoded(charmap.Windows1250, "Datum;Kanál;Pokoj;Cena\r13.3.2027;Přímo;Třílůžkový;4 850 Kč\r"), "03-13 direct 4850CZK Třílůžkový"},
	{"Unicode text", encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "Date\tDirect\tBooking\r\n2027-03-13\t200 €\t180 €\r\n"), plain},
}

func encoded(as encoding.Encoding, text string) string {
	bytes, _ := as.NewEncoder().String(text)
	return bytes
}

func TestSheetsAsPeopleMakeThem(t *testing.T) {
	for _, c := range sheets {
		result, err := read(c.content, sheet.Options{})
		if got := brief(result); err != nil || got != c.want {
			t.Errorf("%s: %v\n got %s\nwant %s", c.name, err, got, c.want)
		}
	}
}

func TestEachDoubtNamesItsCellAndItsOption(t *testing.T) {
	for _, c := range []struct {
		content, cell string
		option        sheet.Option
		settled       sheet.Options
		want          string
	}{
		{"Date,Direct,Booking\n03/04/2027,€200,\n", "A2", sheet.OptionDateOrder, sheet.Options{DateOrder: cell.MonthFirst}, "03-04 direct 200"},
		{"Date,Direct,Hotel Canal\n03/04/2027,€200,\n03/05/2027,,\n", "A2", sheet.OptionDateOrder, sheet.Options{DateOrder: cell.MonthFirst}, "03-04 direct 200"},
		{"Date,Direct,Booking\n01/03/2027,€200,\n01/04/2027,,\n01/05/2027,,\n", "A2", sheet.OptionDateOrder, sheet.Options{DateOrder: cell.DayFirst}, "03-01 direct 200"},
		{"Fecha,Web,Booking\n3/4/2027,€200,\n3/5/2027,,\n3/6/2027,,\n", "A2", sheet.OptionDateOrder, sheet.Options{DateOrder: cell.MonthFirst}, "03-04 direct 200"},
		{"Date,Direct,Booking\n13 Mar,€200,€180\n", "A2", sheet.OptionYear, sheet.Options{Year: 2027}, plain},
		{"Date,Direct,Booking\n2027-03-13,200,180\n", "B2", sheet.OptionCurrency, sheet.Options{Currency: "EUR"}, plain},
		{"Date,Direct,Booking\n2027-03-13,$200,\n", "B2", sheet.OptionCurrency, sheet.Options{Currency: "MXN"}, "03-13 direct 200MXN"},
		{"Date,Direct,Booking\n2027-03-13,KWD 12.500,\n", "B2", sheet.OptionDecimalMark, sheet.Options{DecimalMark: sheet.Point}, "03-13 direct 12.500KWD"},
		{"Date,Direct,Booking\n2027-03-13,€950.50,€1.240\n", "C2", sheet.OptionDecimalMark, sheet.Options{DecimalMark: sheet.Comma}, "03-13 booking 1240; 03-13 direct 950.50"},
		{"Date,Expedia,Booking\n2027-03-13,€200,€180\n", "B1", sheet.OptionDirect, sheet.Options{Direct: "B"}, plain},
		{"Date,Direct,Website,Booking\n2027-03-13,€190,€200,€180\n", "C1", sheet.OptionDirect, sheet.Options{Direct: "website"}, plain},
		{"Date,Channel,Price\n2027-03-13,Mews,€200\n2027-03-13,Booking,€180\n", "B2", sheet.OptionDirect, sheet.Options{Direct: "Mews"}, plain},
		{"Date,Our hotel,Savoy\n2027-03-13,€200,€180\n", "C1", sheet.OptionColumns, sheet.Options{Columns: map[string]vocab.Role{"Savoy": vocab.Seller}}, "03-13 direct 200; 03-13 savoy 180"},
		{"Date,Channel,Quote,Ask\n2027-03-13,Direct,€200,€210\n2027-03-13,Booking,€180,€190\n", "A1", sheet.OptionColumns, sheet.Options{Columns: map[string]vocab.Role{"C": vocab.Price}}, plain},
	} {
		preview, err := read(c.content, sheet.Options{})
		if problem, ok := errors.AsType[*sheet.Error](err); !ok || problem.Cell != c.cell || problem.Option != c.option || !fault.Is(err, fault.Invalid) {
			t.Errorf("%q: got %#v", c.content, err)
		}
		if len(preview.Hotels) > 0 || len(preview.Tables) != 1 || len(preview.Tables[0].Columns) < 3 {
			t.Errorf("%q: the preview is %+v", c.content, preview)
		}
		if result, err := read(c.content, c.settled); err != nil || brief(result) != c.want {
			t.Errorf("%q settled: %s, %v", c.content, brief(result), err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"": "no table of prices",
		"Date,Hotel Aurora,Hotel Savoy,Grand Lido\n2027-03-13,€200,€180,€170\n":                               "competing hotels",
		"Hotel,2027-03-13,2027-03-14\nAurora,€200,€180\nSavoy,€170,€160\n":                                    "competing hotels",
		"Date,Direct,Booking\n13/03/2027,€200,€180\n03/14/2027,€200,€180\n":                                   "cell A3",
		"Date,Direct,Booking\n2027-03-13,€200,€180\n2027-02-30,€200,€180\n":                                   "is not a date",
		"Date,Channel,Price,Currency\n2027-03-13,Direct,200,50,EUR\n":                                         "more cells than the header",
		"Date,Channel,Price,Currency\n2027-03-13,Direct,£200,EUR\n":                                           "not in its row's currency",
		"Date,Channel,Room,Price\n2027-03-13,Direct,\"Double,€200\n2027-03-13,Agoda,Twin,€200\n":              "never closed",
		"Hotel Mars 2027\nDay,Direct,Booking\n13,€200,€180\n":                                                 "cell A3: the day",
		"Updated 10 March 2027\nChannel,12,13,14\nDirect,€200\n":                                              "cell B2: the day",
		"Mar–Apr 2027\nDay,Direct,Booking\n13,€200,€180\n":                                                    "cell A3: the day",
		"March 2027\nDay,Direct,Booking\n31,€200,€180\n1,€200,€180\n":                                         "cell A4: the day",
		"March 2027\nChannel,30,31,1\nDirect,€200,€200,€200\n":                                                "cell D2: the day",
		"March 2027\nDay,Direct,Booking\n13,€200,€180\nSpecial April offers\n14,€200,€180\n":                  "cell A5: the day",
		"April 2027\nDay,Direct,Booking\n13,€200,€180\nSpecial May offers\nDay,Direct,Booking\n2,€200,€180\n": "cell A6: the day",
		"April 2027\nChannel,1,2,3\nDirect,€200\nNext month\nChannel,1,2,3\nDirect,€220\n":                    "cell B5: the day",
		"April 2027\nDay,Direct,Booking\n30,€200,€180\n31,€200,€180\n":                                        "is not a date",
		"Date,Direct,Booking\n":                  "no prices",
		"\xd0\xcf\x11\xe0":                       ".xls",
		"PK\x03\x04 cut short":                   "damaged",
		strings.Repeat(",", 20_000):              "16,384 columns",
		strings.Repeat("\n", 2_000_000) + "late": "2,000,000 rows",
	} {
		if _, err := read(content, sheet.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", content, err, want)
		}
	}
}

func TestReadTime(t *testing.T) {
	const table = "Date,Direct,Booking\n2027-03-13,€200,€180\n"
	for _, c := range []struct {
		content   string
		options   sheet.Options
		want      string
		fromSheet bool
	}{
		{table, sheet.Options{}, "2027-03-10T12:00:00.000Z", false},
		{"Updated,10/03 06:15\n" + table, sheet.Options{TimeZone: "Europe/Prague"}, "2027-03-10T05:15:00.000Z", true},
		{"Stand: 9. März 2027 um 18:30\n" + table, sheet.Options{}, "2027-03-09T18:30:00.000Z", true},
		{"Updated,11/03 06:15\n" + table, sheet.Options{}, "2027-03-10T12:00:00.000Z", false},
		{"Updated,10/03 06:15\n" + table, sheet.Options{ReadAt: now - 1000}, "2027-03-10T11:59:59.000Z", false},
		{"Shopped at,Date,Direct\n09/03/2027 2:05 PM,2027-03-13,€200\n", sheet.Options{}, "2027-03-09T14:05:00.000Z", true},
	} {
		result, err := read(c.content, c.options)
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Hotels[0].Readings()[0].ReadAt; got.String() != c.want || result.Tables[0].ReadAtFromSheet != c.fromSheet {
			t.Errorf("%q: read at %s, from the sheet %t", c.content, got, result.Tables[0].ReadAtFromSheet)
		}
	}
}

func TestUnknownWordsAreReportedAndConfirmNothing(t *testing.T) {
	result, err := read("Date,Channel,Board,Price\n2027-03-13,Direct,Brunch,€200\n2027-03-13,Agoda,,call us\n2027-03-14,Agoda,,call us\n2027-03-15,Agoda,,LOS2\n", sheet.Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := []sheet.UnknownWord{{Text: "Brunch", Count: 1, Cells: []string{"C2"}}, {Text: "call us", Count: 2, Cells: []string{"D3", "D4"}}}
	if diff := cmp.Diff(want, result.UnknownWords); diff != "" || result.Hotels[0].Readings()[0].RatePlanRef != "Brunch" {
		t.Error(diff, result.Hotels[0].Readings())
	}
}

func TestASellerKnownOnlyByItsPricesIsPointedOut(t *testing.T) {
	result, err := read("Date,Direct,Booking.com,Roomsy\n2027-03-13,€200,€180,€200\n", sheet.Options{})
	if err != nil || len(result.Notes) != 1 || !strings.HasPrefix(result.Notes[0], `"Roomsy" (cell D1) was taken for a seller`) {
		t.Error(result.Notes, err)
	}
}

func TestFingerprintFollowsTheHeadingsAlone(t *testing.T) {
	of := func(content string) string { return sheet.File{Content: content}.Fingerprint() }
	march, april := of("Channel,03/03/2027\nMews,1\nBooking,2\n"), of("April\nChannel,2027-04-01,2027-04-02\nMews,5,6\nBooking,7,8\n")
	if march == "" || march != april || march == of("OTA,03/03/2027\nMews,1\nBooking,2\n") {
		t.Errorf("got %q and %q", march, april)
	}
}

func large(rows int) string {
	var content strings.Builder
	content.WriteString("Date,Guests,Channel,Room,Price,Currency\n")
	for i := range rows {
		fmt.Fprintf(&content, "%s,%d,%s,Room %d,%d.50,EUR\n", chrono.Date(21000+i/40), 1+i%2, []string{"Direct", "Booking.com", "Expedia", "Agoda"}[i/2%4], i/8%5, 100+i%97)
	}
	return content.String()
}

func TestProgressAndBatches(t *testing.T) {
	file, stop := sheet.File{Content: large(20_000)}, errors.New("stop")
	var shown []int
	result, err := file.Read(sheet.Options{}, now, func(percent int) error { shown = append(shown, percent); return nil })
	if err != nil || len(shown) < 2 || !slices.IsSorted(shown) || shown[0] > 60 || shown[len(shown)-1] != 100 {
		t.Fatal(shown, err)
	}
	count := 0
	for _, packed := range result.Hotels[0].Batches(100) {
		batch := packed.Readings(nil)
		if count += len(batch); len(batch)%40 != 0 {
			t.Fatalf("a batch of %d splits a night", len(batch))
		}
	}
	if _, err := file.Read(sheet.Options{}, now, func(int) error { return stop }); count != 20_000 || !errors.Is(err, stop) {
		t.Error(count, err)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, rows := range []int{10_000, 100_000, 1_000_000} {
		content := large(rows)
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				if _, err := read(content, sheet.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// FuzzRead holds that any file gives valid readings or a refusal that a user may read.
func FuzzRead(f *testing.F) {
	for _, c := range sheets {
		f.Add(strings.TrimLeft(c.content, "\n"))
	}
	f.Fuzz(readsOrRefuses)
}

func readsOrRefuses(t *testing.T, content string) {
	result, err := read(content, sheet.Options{})
	if _, ok := errors.AsType[*fault.Error](err); err != nil && !ok {
		t.Fatal(err)
	}
	for _, hotel := range result.Hotels {
		if _, err := parity.ByStay(hotel.Readings()); err != nil {
			t.Fatal(err)
		}
	}
}
