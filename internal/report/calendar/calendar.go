// Package calendar has moved into package report.
package calendar

import "github.com/stayparity/stayparity/internal/report"

// Service is report.Service.
//
// Deprecated: use that.
type Service = report.Service
