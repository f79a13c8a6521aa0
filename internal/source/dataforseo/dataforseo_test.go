package dataforseo

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

func reply(rows string) string {
	return `{"status_code":20000,"tasks":[{"status_code":20000,"result":[{"datetime":"2027-01-02 11:00:00 +00:00","prices":{"price":1,"currency":"EUR",
		"check_in":"2027-01-05 00:00:00 +00:00","check_out":"2027-01-06 00:00:00 +00:00","visitors":2,"items":` + rows + `}}]}]}`
}

var cases = []sourcetest.Case{
	{Name: "the title is the seller, and a null deadline is unknown", Want: "direct 120.00 EUR\ntrip 110.00 USD free until 2027-01-04",
		Reply: reply(`[{"title":"Lipa","price":120,"official_site":true,"free_cancellation_until":null,"offers":null},
			{"title":"Trip.com","price":110,"currency":"USD","free_cancellation_until":"2027-01-04 14:00:00 +00:00"},{"title":"A","price":null}]`)},
	{Name: "an ad repeats one room at several prices", Want: "expedia 90.00 EUR ad\nexpedia 400.00 EUR ad 'Suite'\nexpedia 420.00 EUR ad 'Suite' for 3",
		Reply: reply(`[{"title":"Expedia.de","price":90,"is_paid":true,"offers":[{"title":"Suite","price":400,"max_visitors":2,"url":null},
			{"title":"Suite","price":420,"max_visitors":3},{"title":"Suite","price":9,"currency":"GBP"}]}]`)},
	{Name: "dates fell back to the default", Want: "bad_reply",
		Reply: strings.NewReplacer("01-05", "01-03", "01-06", "01-04").Replace(reply(`[{"title":"A","price":90}]`))},
	{Name: "no rows", Reply: reply("null"), Want: "empty"},
	{Name: "no result", Reply: `{"status_code":20000,"tasks":[{"status_code":20000,"result":null}]}`, Want: "empty"},
	{Name: "a failed task", Reply: `{"status_code":20000,"tasks":[{"status_code":40210,"result":null}]}`, Want: "quota_used_up"},
	{Name: "a failed envelope", Reply: `{"status_code":40104,"tasks":null}`, Want: "bad_key"},
	{Name: "a task still queued", Reply: `{"status_code":20000,"tasks":[{"status_code":40602}]}`, Want: "refused"},
}

func TestParse(t *testing.T) { sourcetest.Run(t, Parse, cases) }
func FuzzParse(f *testing.F) { sourcetest.Fuzz(f, Parse, cases) }

func TestSearchSendsTheNameAsItIs(t *testing.T) {
	sent := make(chan []byte, 1)
	found, err := sourcetest.Connect(t, Provider, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		sent <- body
		fmt.Fprint(w, `{"tasks":[{"result":[{"items":[{"hotel_identifier":"AD","is_paid":true},{"hotel_identifier":"T"}]}]}]}`)
	}).Hotels(t.Context(), source.Search{Name: "B+B 100%", Country: "CZ"})
	if err != nil || len(found) != 1 || found[0].Hotel[source.HotelIDField] != "T" {
		t.Fatalf("got %v, %v", found, err)
	}
	if body := string(<-sent); !strings.HasPrefix(body, `[{"keyword":"B%2BB 100%25","search_this_area":false,"location_code":2203,`) {
		t.Errorf("sent %s", body)
	}
}
