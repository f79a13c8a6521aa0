// Package sheet reads the spreadsheets that hotels already have as readings. It has no clock.
//
// The steps, and where they are:
//
//  1. The file is cut into cells (package grid), and the sheets to read are chosen (reader.go).
//  2. On each sheet a header is found and each column gets a role (package layout), or the file is refused
//     (notable.go).
//  3. The sheet is read row by row (table.go). A row is a title (titles.go) or another header (blocks.go), or
//     it holds offers (rows.go).
//  4. Its labels say what is offered (labels.go, terms.go), its dates for which stay and when
//     (seasons.go, stays.go, dates.go, dateorder.go, readtime.go), and its amounts for how much
//     (prices.go, totals.go, amounts.go, currencies.go).
//  5. Once all names are known, each is taken for the hotel, a seller or neither (channels.go,
//     ownchannel.go), and a price list gets its minimum stays (restrictions.go).
//  6. The readings are kept packed for each hotel (hotels.go, packed.go) and checked against one another
//     (ambiguity.go, harmless.go, implausible.go).
//
// Packages cell and vocab read single cells and words for all of these steps.
//
// What is not understood never passes unseen. A file that can be read in two ways is refused with an Error that names
// the option that settles it. A cell that may bear on an offer stays with its reading, so that the rules confirm
// nothing across a difference in it (unread.go, unreadstay.go). Anything else that is assumed or left out gets a
// note.
package sheet
