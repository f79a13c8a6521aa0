//nolint:misspell // six languages
package vocab

import "strings"

// statistics are about the market or the hotel's business, and change nothing in an offer.
var statistics = newSet(`
	demand, occupancy, occ, otb, on the books, pickup, pick up, adr, revpar, revenue, budget, forecast, target,
	rank, ranking, position, score, rating, review, reviews, index, diff, difference, delta, gap, var, variance,
	change, vs, versus, parity, disparity, loss, undercut, commission, margin, lowest, cheapest, highest, avg,
	average, mean, median, last year, ly, stly, yesterday, previous, recommended, suggested, week, wk, month, year,
	weekday, dow, bookings, reservations, temperature, weather, exchange, poptávka, obsazenost,
	rozdíl, průměr, nejnižší, provize,
	prodáno, týden, tržby, pořadí, hodnocení, demanda, ocupación, diferencia, dif, media, medio, mediana, promedio,
	más bajo, comisión, vendidas, semana, paridad, ingresos, posición, puntuación, nachfrage, auslastung, belegung,
	differenz, abweichung, durchschnitt, mittelwert, günstigster, niedrigster, provision, kw, woche, umsatz,
	vorjahr, rang, bewertung, demande, occupation, taux, écart, moyenne, moyen, médiane, plus bas, semaine, parité,
	classement, domanda, occupazione, differenza, scarto, più basso, commissione, settimana, parità, posizione,
	punteggio`)

// otherFigures are no channel's name either, but may bear on an offer.
var otherFigures = newSet(`
	lead time, lead days, days ahead, days to arrival, days out,
	floor, stars, window, sold, left, available, avail, inventory, allotment, rooms, pct, percent, discount, net,
	cost, fee, min, max, minimum, maximum, total, totals, subtotal, sum, count, compset, comp set, competitor,
	competitors, market, id, row, note, notes, comment, comments, remarks, event, events, check out, departure,
	children, celkem, součet, volné, poznámka, poznámky, konkurence, odjezd, událost, mínimo, máximo, libres,
	disponibles, notas, observaciones, competencia, salida, eventos, summe, gesamt, freie, verfügbar, bemerkung,
	bemerkungen, notiz, wettbewerb, mitbewerber, abreise, remarque, remarques, commentaire, concurrence,
	concurrents, départ, totale, massimo, concorrenza, partenza`)

// IsFigure reports a heading or a row's label that names something other than an offer, such as demand or a total.
func IsFigure(text string) bool {
	words := Words(text)
	return hasFigureSign(text) || statistics.find(words) || otherFigures.find(words)
}

var besideStatistics = newSet(`
	market, com, pct, percent, sold, trhu, mercado, markt, marché, mercato`)

// IsStatistic reports a heading whose numbers change nothing in an offer, such as a rank or a difference.
func IsStatistic(text string) bool {
	words := headingWords(text)
	others := statistics.remove(words)
	for _, harmless := range []dictionary[bool]{besideStatistics, sellers, ownWords} {
		others = harmless.remove(others)
	}
	if topicsIn(others).hasAny(aboutUnknown | anyCharge | aboutBoard | aboutCancellation | aboutAudience) {
		return false
	}
	return statistics.find(words) || strings.ContainsAny(text, "Δ∆±⌀") || strings.Contains(text, "+/")
}

var rankings = newSet(`
	rank, ranking, position, score, rating, review, reviews, index, pořadí, hodnocení, posición, puntuación, rang,
	bewertung, classement, posizione, punteggio`)

// IsRanking reports a heading whose numbers may as well be about a hotel as about an offer.
func IsRanking(heading string) bool { return rankings.find(headingWords(heading)) }

func hasFigureSign(text string) bool {
	return strings.ContainsAny(text, "%Δ∆±⌀#") || strings.Contains(text, "+/") || strings.HasPrefix(text, "Ø ")
}

var (
	figureTitles = newSet(`
		difference, differences, diff, variance, gap, delta, rooms sold, room nights, bookings, reservations,
		pickup, commission, rank, ranking, rozdíl, rozdíly, provize, diferencia, diferencias, comisión, differenz,
		abweichung, buchungen, provision, écart, écarts, differenza, differenze, prenotazioni, commissioni`)
	figureFiller = newSet(`
		price, rate, to, vs, from, by, per, in, direct, website, channel, ota, cen, proti, webu, de, con, por, la,
		web, canal, zu, zur, direkt, kanal, par, avec, di, canale, eur`)
)

// NamesFigures reports a title that says only that the numbers under it are differences, bookings or the like.
func NamesFigures(title string) bool { return figureTitles.lookUp(figureFiller.remove(Words(title))) }

// IsComparisonSheet reports the name of a sheet that repeats another with the changes since an earlier day.
func IsComparisonSheet(name string) bool {
	words := Words(name)
	return len(words) > 1 && words[0] == "vs"
}
