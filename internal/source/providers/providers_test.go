package providers

import (
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

func TestReadSaved(t *testing.T) {
	const longer = "\ufeff" + `{"search_parameters":{"check_in_date":"2027-01-05","check_out_date":"2027-01-08"},
		"prices":[{"source":"Agoda","total_rate":{"extracted_lowest":301}}]}`
	for reply, want := range map[string]string{
		longer: "agoda 100.33 USD",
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

func TestCheckURLs(t *testing.T) {
	for _, c := range []struct {
		name, url string
		valid     bool
	}{
		{"ecb", "http://127.0.0.1:9/ecb", true}, {"ecb", "127.0.0.1:9", false}, {"ecb", "http://127.0.0.1/?a", false},
		{"booking-page", "http://127.0.0.1", false}, {"serp", "http://127.0.0.1", false},
	} {
		if err := CheckURLs(map[string]string{c.name: c.url}); (err == nil) != c.valid {
			t.Errorf("%v: got %v", c, err)
		}
	}
}
