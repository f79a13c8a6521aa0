package providers

import (
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

func TestASavedReplyIsReadForItsOwnStay(t *testing.T) {
	const longer = "\ufeff" + `{"search_parameters":{"check_in_date":"2027-01-05","check_out_date":"2027-01-08"},
		"prices":[{"source":"Agoda","total_rate":{"extracted_lowest":301}}]}`
	for reply, want := range map[string]string{
		longer: "agoda 301.00 USD for 3 nights",
		`{"prices":[{"source":"Agoda","rate_per_night":{"extracted_lowest":80}}]}`: "agoda 80.00 USD",
		`{"name":"Lipa","prices":[]}`: "",
	} {
		if got := sourcetest.Describe(ReadSaved("serpapi", strings.NewReader(reply))); got != want {
			t.Errorf("%s: got %s", reply, got)
		}
	}
}

func TestReadSavedNamesWhatIsWrong(t *testing.T) {
	for _, p := range append(slices.Clone(All), &source.Provider{Name: "unknown"}) {
		for _, reply := range []string{"", "a,b\n1,2", `{"readings":[]}`, `[1]`} {
			if _, err := ReadSaved(p.Name, strings.NewReader(reply)); !fault.Is(err, fault.Invalid) {
				t.Errorf("%s, %q: got %v", p.Name, reply, err)
			}
		}
	}
}

func TestOnlyUsableProviderURLsAreAccepted(t *testing.T) {
	for _, c := range []struct {
		name, url string
		valid     bool
	}{
		{name: "ecb", url: "http://127.0.0.1:9/ecb", valid: true},
		{name: "ecb", url: "127.0.0.1:9"},
		{name: "ecb", url: "http://127.0.0.1/?a"},
		{name: "booking-page", url: "http://127.0.0.1"},
		{name: "serp", url: "http://127.0.0.1"},
	} {
		if err := CheckURLs(map[string]string{c.name: c.url}); (err == nil) != c.valid {
			t.Errorf("%v: got %v", c, err)
		}
	}
}
