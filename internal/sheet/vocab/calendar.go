package vocab

import (
	"strings"
	"time"
)

var months = meanings(map[time.Month]string{
	time.January:   `january, jan, leden, ledna, led, enero, ene, januar, jänner, janvier, janv, gennaio, gen`,
	time.February:  `february, feb, únor, února, úno, febrero, februar, février, févr, fév, febbraio`,
	time.March:     `march, mar, březen, března, bře, marzo, märz, maerz, mrz, mars`,
	time.April:     `april, apr, duben, dubna, dub, abril, abr, avril, avr, aprile`,
	time.May:       `may, květen, května, kvě, mayo, mai, maggio, mag`,
	time.June:      `june, jun, červen, června, čvn, junio, juni, juin, giugno, giu`,
	time.July:      `july, jul, červenec, července, čvc, julio, juli, juillet, juil, luglio, lug`,
	time.August:    `august, aug, srpen, srpna, srp, agosto, ago, août`,
	time.September: `september, sep, sept, září, zář, septiembre, septembre, settembre, set`,
	time.October:   `october, oct, říjen, října, říj, octubre, oktober, okt, octobre, ottobre, ott`,
	time.November:  `november, nov, listopad, listopadu, lis, noviembre, novembre`,
	time.December:  `december, dec, prosinec, prosince, pro, diciembre, dic, dezember, dez, décembre, dicembre`,
})

// Month is the month that one of Words names, or zero.
func Month(word string) time.Month { return months[word] }

// Weekdays is a set of days of the week: "so" is Saturday in Czech and Sunday in German.
type Weekdays uint8

// Has reports whether the day is in the set.
func (w Weekdays) Has(day time.Weekday) bool { return w&(1<<day) != 0 }

var weekdays = func() map[string]Weekdays {
	all := map[string]Weekdays{}
	for day, names := range []string{
		"sunday nedele domingo sonntag dimanche domenica",
		"monday pondeli lunes montag lundi lunedi",
		"tuesday utery martes dienstag mardi martedi",
		"wednesday streda miercoles mittwoch mercredi mercoledi",
		"thursday ctvrtek jueves donnerstag jeudi giovedi",
		"friday patek viernes freitag vendredi venerdi",
		"saturday sobota sabado samstag samedi sabato",
	} {
		for name := range strings.FieldsSeq(names) {
			for length := 2; length <= len(name); length++ {
				all[name[:length]] |= 1 << day
			}
		}
	}
	return all
}()

// Weekday is the days that one of Words could name or abbreviate.
func Weekday(word string) Weekdays { return weekdays[word] }

var dateFiller = set(`st, nd, rd, th, of, the, at, on, t, h, de, del, el, a, las, v, am, den, um, uhr, le, er, il, alle, ore, o`)

// IsDateFiller reports a word that may stand within a date and says nothing.
func IsDateFiller(word string) bool { return dateFiller[word] }

// DatePart is what a column of a date that is split over several holds.
type DatePart uint8

// The parts.
const (
	DayPart DatePart = iota + 1
	MonthPart
	YearPart
)

var dateParts = meanings(map[DatePart]string{
	DayPart:   `day, day of month, date, den, datum, día, fecha, tag, jour, giorno, data`,
	MonthPart: `month, měsíc, mes, monat, mois, mese`,
	YearPart:  `year, rok, año, jahr, année, anno`,
})

// PartOfDate is the part that a heading may name, or zero.
func PartOfDate(heading string) DatePart { return dateParts.is(Words(heading)) }
