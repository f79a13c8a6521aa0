package parity

import "testing"

var spellingsBySlug = map[Channel][]string{
	"direct":     {"direct", "Direct", " DIRECT "},
	"direct-com": {"Direct.com"},
	"booking": {
		"Booking.com",
		"booking",
		"www.booking.com",
		"https://www.booking.com/",
		"BOOKING.COM ",
	},
	"expedia": {
		"Expedia.ca",
		"Expedia.com",
		"Expedia.de",
		"Expedia.co.uk",
		"Expedia.com.au",
		"Expedia.co.jp",
	},
	"hotels":                           {"Hotels.com", "de.hotels.com"},
	"zenhotels":                        {"ZenHotels.com"},
	"businesshotels":                   {"BusinessHotels.com"},
	"trip":                             {"Trip.com"},
	"clicktrip":                        {"Clicktrip.com"},
	"etrip":                            {"Etrip.net"},
	"vio":                              {"Vio.com"},
	"bluepillow":                       {"Bluepillow.com", "br.Bluepillow.com"},
	"stayforlong":                      {"Stayforlong.com", "Stayforlong.de"},
	"rehlat":                           {"rehlat.co", "rehlat.co_en"},
	"bookhotel":                        {"Bookhotel.direct"},
	"check24":                          {"CHECK24.de"},
	"edreams":                          {"eDreams"},
	"wego":                             {"Wego"},
	"wego-marketplace":                 {"Wego Marketplace"},
	"muv-ai":                           {"müv AI"},
	"muvtravel-ai":                     {"müvTravel AI"},
	"hotels-in-america":                {"Hotels In America", "hotels_in_america"},
	"hutchgo-hutchison-travel-limited": {"hutchgo (Hutchison Travel Limited)"},
	"travelated-eua":                   {"Travelated - EUA"},
	"trivago-deals":                    {"trivago DEALS"},
	"hotel":                            {"Hotel.de", "www.hotel.hu"},
	"slevomat-lodz":                    {"Slevomat Łódź"},
	"여기어때":                             {"여기어때"},
	"じゃらん":                             {"じゃらん.net"},
}

func TestSellersNamesBecomeSlugs(t *testing.T) {
	for slug, names := range spellingsBySlug {
		for _, name := range names {
			expect(t, name, must(ParseChannel(name)), slug)
		}
	}
}

func FuzzParseChannel(f *testing.F) {
	for _, names := range spellingsBySlug {
		f.Add(names[0])
	}
	f.Fuzz(func(t *testing.T, name string) {
		if slug, err := ParseChannel(name); err == nil {
			expect(t, "a slug's slug", must(ParseChannel(string(slug))), slug)
		}
	})
}
