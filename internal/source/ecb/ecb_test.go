package ecb

import (
	"maps"
	"testing"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

const file = `<?xml version="1.0" encoding="UTF-8"?>
<gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01"
	xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref"><Cube>
	<Cube time='2027-01-04'><Cube currency='CZK' rate='24.125'/>
		<Cube currency='USD' rate='0'/><Cube currency='CYP' rate='N/A'/></Cube>
	<Cube time="2026-12-31"><Cube currency="CZK" rate="24.3"/></Cube>
</Cube></gesmes:Envelope>`

func TestRepliesAreRead(t *testing.T) {
	want := source.Rates{
		{Currency: "CZK", Day: source.DateIn("2027-01-04")}: "24.125",
		{Currency: "CZK", Day: source.DateIn("2026-12-31")}: "24.3",
	}
	if got, err := Parse([]byte(file)); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Parse([]byte("<html></html>")); source.CauseOf(err) != source.BadReply {
		t.Errorf("a web page gave %v", err)
	}
}

func FuzzParse(f *testing.F) {
	sourcetest.FuzzRates(f, Parse, file)
}
