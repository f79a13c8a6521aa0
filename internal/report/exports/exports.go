// Package exports streams a hotel's findings and readings as spreadsheets.
package exports

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"mime"
	"net/http"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
	"github.com/stayparity/stayparity/internal/store"
)

// Service is the operations that export.
type Service struct {
	DB       *store.DB
	Findings *finding.Service
	Monitor  *monitor.Service
	Log      *slog.Logger
}

// Download is an export that has been allowed, and not yet written.
type Download struct {
	Name   string
	Format export.Format
	Write  func(io.Writer) error
}

// begin checks all that can be refused, while a refusal can still be the reply.
func (s *Service) begin(ctx context.Context, actor account.Actor, hotelID ident.ID, subject string, filter finding.Filter, format export.Format) (hotel.Hotel, Download, error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Member, hotelID)
	format = cmp.Or(format, export.CSV)
	switch {
	case err != nil:
	case format != export.CSV && format != export.XLSX:
		err = fault.Field("format", "must be csv or xlsx")
	case filter.To != 0 && filter.To < filter.From:
		err = fault.Field("to", "must not be before the first night")
	}
	return h, Download{Name: strings.Join(append(vocab.Words(h.Name), subject), "-") + "." + string(format), Format: format}, err
}

// Send is the reply to a request. A failure cuts the connection, so that half a file never passes for a whole one.
func (s *Service) Send(ctx context.Context, w http.ResponseWriter, d Download) {
	w.Header().Set("Content-Type", d.Format.ContentType())
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.Name}))
	if err := d.Write(w); err != nil {
		if ctx.Err() == nil {
			s.Log.ErrorContext(ctx, "an export failed", "error", err)
		}
		panic(http.ErrAbortHandler)
	}
}
