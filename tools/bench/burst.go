package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store/localpg"
	"github.com/stayparity/stayparity/internal/store/secret"
)

const (
	burstHotels   = 100
	burstFindings = 200 // of each hotel
	burstEvents   = burstHotels * burstFindings
	burstClients  = 8
	burstRuns     = 5
	eventBytes    = 1323 // about the size of one of the burst's events
)

// burst has every hotel post a check that opens 200 confirmed findings. Each run stands between runs of
// the two peers, so that the ratios hold on a machine whose speed varies.
func (b *bench) burst() {
	peerProgram := filepath.Join(b.folder, "riverpeer")
	run(exec.Command("go", "build", "-o", peerProgram, "./tools/bench/riverpeer"))

	var bareRates, rates, riverRates, timesRiver []float64
	var peak int
	for range burstRuns {
		checks := make([][]byte, burstHotels)
		for i := range checks {
			checks[i] = b.checkBody(shape{
				nights:        burstFindings,
				sellers:       1,
				rooms:         1,
				undercutEvery: 1,
				at:            chrono.Now(),
			})
		}

		bareRates = append(bareRates, burstOfBareLoop())
		ours := b.burstOfServer(checks)
		riverRate := burstOfRiver(peerProgram, checks)

		rates = append(rates, ours.perSecond)
		riverRates = append(riverRates, riverRate)
		timesRiver = append(timesRiver, ours.perSecond/riverRate)
		peak = max(peak, ours.peakMiB)
	}

	report("first check to last verified delivery", "%.0f a second", percentile(rates, 50))
	report("River on PostgreSQL, sending only", "%.0f a second", percentile(riverRates, 50))
	report("a bare sign-and-POST loop", "%.0f a second", percentile(bareRates, 50))
	report("times River", "%.2f (%.2f to %.2f)",
		percentile(timesRiver, 50), percentile(timesRiver, 0), percentile(timesRiver, 100))
	report("resident memory, at the peak", "%d MiB", peak)
}

type burstResult struct {
	perSecond float64
	peakMiB   int
}

func (b *bench) burstOfServer(checks [][]byte) (result burstResult) {
	r := newReceiver(burstEvents)
	defer r.close()
	s := b.start(r)
	defer s.stop()

	hotels := make([]string, burstHotels)
	for i := range hotels {
		hotels[i] = s.addHotel(i, fmt.Sprintf("%s/%d", r.url, i))
	}

	result.perSecond = eventsPerSecond(r, burstClients, burstHotels, func(i int) {
		s.call("POST", hotels[i]+"/checks", checks[i])
	})
	result.peakMiB = memoryMiB(s.Process, "VmHWM")
	return result
}

func burstOfRiver(program string, checks [][]byte) (perSecond float64) {
	postgres := must(localpg.Start())
	defer postgres.Remove()

	key := "whsec_" + secret.NewKey()
	r := newReceiver(burstEvents)
	defer r.close()
	r.trust(key)

	peer := exec.CommandContext(ctx, program,
		"--database-url", postgres.URL("postgres"),
		"--receiver", r.url,
		"--key", key,
		"--events", strconv.Itoa(burstFindings),
		"--body-bytes", strconv.Itoa(eventBytes),
	)
	output := bufio.NewReader(must(peer.StdoutPipe()))
	check(peer.Start())
	defer func() {
		check(peer.Process.Signal(os.Kill))
		_ = peer.Wait() // it reports the kill
	}()
	address := strings.TrimSpace(must(output.ReadString('\n')))

	return eventsPerSecond(r, burstClients, burstHotels, func(i int) {
		fetch(client,
			must(http.NewRequest(http.MethodPost, fmt.Sprintf("%s/%d", address, i), bytes.NewReader(checks[i]))))
	})
}

// burstOfBareLoop is the most that this machine can send: 64 goroutines that sign and POST, and store nothing.
func burstOfBareLoop() (perSecond float64) {
	key := "whsec_" + secret.NewKey()
	r := newReceiver(burstEvents)
	defer r.close()
	r.trust(key)

	signer := must(standardwebhooks.NewWebhook(key))
	body := bytes.Repeat([]byte("x"), eventBytes)

	return eventsPerSecond(r, 64, burstEvents, func(i int) {
		id, now := strconv.Itoa(i), time.Now()
		request := must(http.NewRequest(http.MethodPost, fmt.Sprintf("%s/%d", r.url, i%burstHotels),
			bytes.NewReader(body)))
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("webhook-id", id)
		request.Header.Set("webhook-timestamp", strconv.FormatInt(now.Unix(), 10))
		request.Header.Set("webhook-signature", must(signer.Sign(id, now, body)))
		fetch(client, request)
	})
}

// eventsPerSecond times a burst from its first request to the last event that the receiver verifies.
func eventsPerSecond(r *receiver, clients, requests int, request func(i int)) float64 {
	took := timed(func() {
		inParallel(clients, requests, request)
		r.await(burstEvents)
	})
	return burstEvents / took.Seconds()
}
