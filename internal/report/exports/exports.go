// Package exports streams findings, readings and a price list's template as spreadsheets.
package exports

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"mime"
	"net/http"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
	"github.com/stayparity/stayparity/internal/store"
)

// Service is the operations that export.
type Service struct {
	DB      *store.DB
	Monitor *monitor.Service
	Now     chrono.Clock
	Log     *slog.Logger
}

// Download is an export that has been allowed, and not yet written. All that can be refused is checked before,
// while a refusal can still be the reply.
type Download struct {
	Name   string
	Format export.Format
	Write  func(io.Writer) error
}

// newDownload names a file after whose it is, what it holds and its nights. Either night may be zero.
func newDownload(owner, subject string, first, last chrono.Date, format export.Format) (Download, error) {
	format = cmp.Or(format, export.CSV)
	if err := format.Check(); err != nil {
		return Download{}, err
	}
	if last != 0 && last < first {
		return Download{}, fault.Field("to", "must not be before the first night")
	}

	words := append(vocab.Words(owner), subject)
	if first != 0 {
		words = append(words, "from", first.String())
	}
	if last != 0 {
		words = append(words, "to", last.String())
	}
	return Download{Name: strings.Join(words, "-") + "." + string(format), Format: format}, nil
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

// RemoveAbandonedFiles removes this node's temporary files of exports that a crash cut short.
func (*Service) RemoveAbandonedFiles(context.Context) error {
	return export.RemoveAbandoned()
}
