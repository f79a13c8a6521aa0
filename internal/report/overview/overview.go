// Package overview has moved into package report.
package overview

import "github.com/stayparity/stayparity/internal/report"

// StaleAfter is report.StaleAfter.
//
// Deprecated: use that.
const StaleAfter = report.StaleAfter

// IsStale is report.IsStale.
//
// Deprecated: use that.
var IsStale = report.IsStale
