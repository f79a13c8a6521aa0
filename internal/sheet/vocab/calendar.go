package vocab

import (
	"slices"
	"strings"
	"time"
)

var months = newDictionary(map[time.Month]string{
	time.January: `
		january, jan, leden, ledna, led, enero, ene, januar, jänner, janvier, janv, gennaio, gen`,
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
	time.December: `
		december, dec, prosinec, prosince, pro, diciembre, dic, dezember, dez, décembre, dicembre`,
})

// Month is the month that one of Words names, or zero.
func Month(word string) time.Month { return months[word] }

// Weekdays is a set of days of the week.
type Weekdays uint8

// A hotel's weekend is the nights that start on Friday and Saturday.
const (
	Weekend   Weekdays = 1<<time.Friday | 1<<time.Saturday
	Midweek            = WholeWeek &^ Weekend
	WholeWeek Weekdays = 1<<7 - 1
)

// Has reports whether the day is in the set.
func (w Weekdays) Has(day time.Weekday) bool { return w&(1<<day) != 0 }

// weekdayNames has a line for each day from Sunday on, with the languages in the same order in each.
var weekdayNames = [7][]string{
	strings.Fields("sunday nedele domingo sonntag dimanche domenica"),
	strings.Fields("monday pondeli lunes montag lundi lunedi"),
	strings.Fields("tuesday utery martes dienstag mardi martedi"),
	strings.Fields("wednesday streda miercoles mittwoch mercredi mercoledi"),
	strings.Fields("thursday ctvrtek jueves donnerstag jeudi giovedi"),
	strings.Fields("friday patek viernes freitag vendredi venerdi"),
	strings.Fields("saturday sobota sabado samstag samedi sabato"),
}

var weekdays = weekdayAbbreviations()

func weekdayAbbreviations() map[string]Weekdays {
	all := map[string]Weekdays{}
	for day, names := range weekdayNames {
		for _, name := range names {
			for length := 2; length <= len(name); length++ {
				all[name[:length]] |= 1 << day
			}
		}
	}
	return all
}

// Weekday is the days that one of Words could name: "so" is Saturday in Czech and Sunday in German.
func Weekday(word string) Weekdays { return weekdays[word] }

var partsOfWeek = newDictionary(map[Weekdays]string{
	Weekend: `
		weekend, weekends, víkend, víkendová, víkendy, fin de semana, fines de semana, wochenende, fine settimana`,
	Midweek: `
		weekday, weekdays, midweek, weeknight, weeknights, všední den, všední dny, všední, v týdnu, entre semana,
		laborable, laborables, wochentag, wochentags, werktag, werktags, unter der woche, en semaine, feriale,
		feriali, infrasettimanale`,
	WholeWeek: `
		all days, every day, all week, denně, todos los días, täglich, tous les jours, tutti i giorni`,
})

var rangeWords = newSet(`to, až, a, bis, au, al`)

// WeekdaysOf reads a text that is nothing but days of the week: "Weekend", "Sun–Thu" or "Fr, Sa". It is zero
// for any other, and where the languages disagree.
func WeekdaysOf(text string) Weekdays {
	words := Words(text)
	if days := partsOfWeek.lookUp(words); days != 0 {
		return days
	}

	names := rangeWords.remove(words)
	isRange := len(names) == 2 && (len(words) > 2 || strings.ContainsAny(text, "-–—"))

	var agreed Weekdays
	for language := range weekdayNames[0] {
		days := weekdaysInLanguage(names, language, isRange)
		if days != 0 && agreed != 0 && days != agreed {
			return 0
		}
		agreed |= days
	}
	return agreed
}

func weekdaysInLanguage(words []string, language int, isRange bool) Weekdays {
	var days []int
	for _, word := range words {
		day := slices.IndexFunc(weekdayNames[:], func(names []string) bool {
			return len(word) >= 2 && strings.HasPrefix(names[language], word)
		})
		if day < 0 {
			return 0
		}
		days = append(days, day)
	}

	if isRange {
		for day := days[0]; day != days[1]; day = (day + 1) % 7 {
			days = append(days, day)
		}
	}

	var set Weekdays
	for _, day := range days {
		set |= 1 << day
	}
	return set
}

// cutWeekdays takes "weekend" or "midweek" out of a heading's words.
func cutWeekdays(words []string) (Weekdays, []string) {
	return partsOfWeek.find(words), partsOfWeek.remove(words)
}

// CutWeekdays takes the days of the week off the start or the end of a heading, as in "Double room Fri–Sat".
func CutWeekdays(heading string) (days Weekdays, rest string) {
	const longest = 4 // fields

	fields := strings.Fields(shortened(heading))
	for size := min(len(fields), longest); size > 0; size-- {
		for _, cut := range endsOf(fields, size) {
			end := strings.Join(cut.end, " ")
			// Beside other words, two letters are seldom a day: SU may be a suite.
			if days := WeekdaysOf(end); days != 0 && (len(cut.rest) == 0 || len(Key(end)) > 2) {
				return days, strings.Trim(strings.Join(cut.rest, " "), " -–—,:/|")
			}
		}
	}
	return 0, heading
}

var dateFiller = newSet(`
	st, nd, rd, th, of, the, at, on, t, h, de, del, el, a, las, v, am, den, um, uhr, le, er, il, alle, ore, o`)

// IsDateFiller reports a word that may stand within a date and says nothing.
func IsDateFiller(word string) bool { return dateFiller[word] }

// DatePart is what a column holds where dates are split over several.
type DatePart uint8

// The parts.
const (
	DayPart DatePart = iota + 1
	MonthPart
	YearPart
)

var dateParts = newDictionary(map[DatePart]string{
	DayPart:   `day, day of month, date, den, datum, día, fecha, tag, jour, giorno, data`,
	MonthPart: `month, měsíc, mes, monat, mois, mese`,
	YearPart:  `year, rok, año, jahr, année, anno`,
})

// PartOfDate is the part that a heading may name, or zero.
func PartOfDate(heading string) DatePart { return dateParts.lookUp(Words(heading)) }
