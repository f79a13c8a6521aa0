package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

const scrapeTimeout = 5 * time.Second

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("stayparity_"+name, help, labels, nil)
}

var (
	databaseUp   = describe("database_up", "1 if the database answered this scrape.")
	hotelCount   = describe("hotels", "Hotels of all accounts.")
	lastReading  = describe("last_reading_timestamp_seconds", "When the newest price was read.")
	openFindings = describe("open_findings", "Open findings.", "trust")
	deliveries   = describe("deliveries", "Deliveries that are pending or have failed.", "status")
	overdue      = describe("delivery_overdue_seconds", "How long the most overdue attempt has waited.")
)

// databaseFigures collects the figures that come from the database, and so are the same on every node.
type databaseFigures struct {
	db  *store.DB
	now chrono.Clock
}

func (databaseFigures) Describe(descriptions chan<- *prometheus.Desc) {
	for _, description := range []*prometheus.Desc{
		databaseUp, hotelCount, lastReading, openFindings, deliveries, overdue,
	} {
		descriptions <- description
	}
}

func (f databaseFigures) Collect(metrics chan<- prometheus.Metric) {
	gauge := func(description *prometheus.Desc, value float64, labels ...string) {
		metrics <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, value, labels...)
	}
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()

	hotels, hotelsErr := hotel.All(ctx, f.db, store.Unscoped)
	backlog, backlogErr := alert.LoadBacklog(ctx, f.db)
	if hotelsErr != nil || backlogErr != nil {
		gauge(databaseUp, 0)
		return
	}
	gauge(databaseUp, 1)

	var open hotel.OpenCounts
	var readAt chrono.Instant
	for _, h := range hotels {
		open.Confirmed += h.Open.Confirmed
		open.SeenTwice += h.Open.SeenTwice
		open.SeenOnce += h.Open.SeenOnce
		readAt = max(readAt, h.ReadAt)
	}
	gauge(hotelCount, float64(len(hotels)))
	gauge(lastReading, float64(readAt.Time().Unix()))
	gauge(openFindings, float64(open.Confirmed), "confirmed")
	gauge(openFindings, float64(open.SeenTwice), "seen_twice")
	gauge(openFindings, float64(open.SeenOnce), "seen_once")

	var waited time.Duration
	if backlog.FirstDue != 0 {
		waited = max(f.now().Sub(backlog.FirstDue), 0)
	}
	gauge(deliveries, float64(backlog.Pending), "pending")
	gauge(deliveries, float64(backlog.Failed), "failed")
	gauge(overdue, waited.Truncate(time.Second).Seconds())
}
