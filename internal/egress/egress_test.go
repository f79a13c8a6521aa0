package egress_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/egress"
)

func policy(t *testing.T, offline bool, exempt ...string) egress.Policy {
	t.Helper()
	p, err := egress.NewPolicy(exempt, offline)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestURLsAreJudgedByTheirText(t *testing.T) {
	longest := "https://hooks.example/" + strings.Repeat("é", 2026)
	p := policy(t, false, "http://127.0.0.1:9000", "https://Receiver.lan/")
	for reason, urls := range map[string][]string{
		"": {
			"https://hooks.example/a?token=1",
			"HTTPS://Hooks.Example:443",
			"https://hooks.example./",
			"https://häkchen.example/",
			"https://1.2.3.4.example/",
			"https://local.example/",
			"https://a.milan/",
			longest, "http://127.0.0.1:9000/any?path",
			"https://receiver.LAN:443/",
		},
		"2,048": {longest + "x"},
		"whole URL": {
			"hooks.example/a",
			"https:///a",
			"https://hooks.example/a b",
			"https://hooks.example/\x00",
			"javascript:alert(1)",
			"https://hooks.example:x/",
		},
		"password": {
			"https://user@hooks.example/",
			"https://u:p@hooks.example/",
			"https://@hooks.example/",
			"http://u@127.0.0.1:9000/",
		},
		"https://": {
			"http://hooks.example/",
			"ftp://hooks.example/",
			"http://127.0.0.1:9001/",
			"http://localhost:9000/",
			"http://receiver.lan/",
		},
		"default port": {"https://hooks.example:8443/", "https://hooks.example:80/", "https://127.0.0.1:9000/"},
		"IP address": {
			"https://127.0.0.1/",
			"https://127.0.0.1./",
			"https://127.1/",
			"https://2130706433/",
			"https://0x7f000001/",
			"https://0177.0.0.0X1/",
			"https://１２７。０。０。１/", "https://[::1]/", "https://[::ffff:127.0.0.1]/", "https://192.0.2.1/",
		},
		"valid host": {
			"https://a..example/",
			"https://a.local../",
			"https://" + strings.Repeat("a",
				64) + ".example/",
		},
		"private network": {
			"https://localhost/",
			"https://LocalHost./",
			"https://intranet/",
			"https://intranet./",
			"https://a.local/",
			"https://a.b.INTERNAL./",
			"https://a.lan/",
			"https://a.localhost/",
			"https://home.arpa/",
			"https://a.home.arpa/",
			"https://a。ｌｏｃａｌ/",
		},
	} {
		for _, url := range urls {
			_, err := p.Check(url)
			if reason == "" && err != nil {
				t.Errorf("%.60q was refused: %v", url, err)
			}
			if reason != "" && (err == nil || !strings.Contains(err.Error(), reason)) {
				t.Errorf("%.60q: got %v, want %q", url, err, reason)
			}
		}
	}
}

func TestOnlyOriginsCanBeExempt(t *testing.T) {
	for _, text := range []string{
		"",
		"127.0.0.1:9000",
		"http://127.0.0.1:9000/hook",
		"http://a.example?b",
		"http://u:p@a.example",
		"ftp://a.example",
	} {
		if _, err := egress.NewPolicy([]string{text}, false); err == nil {
			t.Errorf("%q passed as an origin", text)
		}
	}
}

func TestMaskKeepsOnlyTheOrigin(t *testing.T) {
	for url, want := range map[string]string{
		"https://hooks.example/token?token#token": "https://hooks.example/…",
		"": "",
	} {
		if got := egress.Mask(url); got != want {
			t.Errorf("%q became %q", url, got)
		}
	}
}

var errNoWire = errors.New("this network opens no connection")

// try sends a request through a network that only notes what it is asked to dial.
func try(t *testing.T, p egress.Policy, url string, resolvesTo ...string) (dialled []string, err error) {
	t.Helper()
	client := p.NewClient(egress.Network{
		Lookup: func(context.Context, string, string) (addresses []netip.Addr, _ error) {
			for _, address := range resolvesTo {
				addresses = append(addresses, netip.MustParseAddr(address))
			}
			return addresses, nil
		},
		Dial: func(_ context.Context, _, address string) (net.Conn, error) {
			dialled = append(dialled, address)
			return nil, errNoWire
		},
	})
	to, err := p.Check(url)
	if err != nil {
		t.Fatal(err)
	}

	request := &http.Request{Method: http.MethodPost, URL: to.URL, Header: http.Header{}}
	_, err = client.Do(to, request, false) //nolint:bodyclose // nothing answers
	return dialled, err
}

func TestAddressesThatAreNotPublicAreNotDialled(t *testing.T) {
	for _, address := range []string{
		"0.0.0.0",
		"127.0.0.1",
		"10.1.2.3",
		"172.31.0.9",
		"192.168.0.9",
		"169.254.7.7",
		"100.64.0.9",
		"198.18.0.9",
		"224.0.0.9",
		"255.255.255.255",
		"::",
		"::1",
		"fd12::9",
		"fe80::9",
		"fe80::9%eth0",
		"ff02::9",
		"::ffff:10.1.2.3",
		"::10.1.2.3",
		"64:ff9b::a01:203",
		"64:ff9b:1::9",
		"2002:a01:203::9",
		"2001::9",
	} {
		dialled, err := try(t, policy(t, false), "https://hooks.example/", address)
		if len(dialled) > 0 || !errors.Is(err, egress.ErrNotPublic) {
			t.Errorf("%s: dialled %v, and got %v", address, dialled, err)
		}
	}
}

func TestEachPublicAddressIsTriedInTurn(t *testing.T) {
	dialled, err := try(t, policy(t, false), "https://hooks.example/",
		"10.1.2.3",
		"::ffff:11.22.33.44",
		"::1",
		"2a00::9")
	if !slices.Equal(dialled, []string{"11.22.33.44:443", "[2a00::9]:443"}) || !errors.Is(err, errNoWire) {
		t.Errorf("dialled %v, and got %v", dialled, err)
	}
}

func TestOfflineDialsOnlyExemptOrigins(t *testing.T) {
	p := policy(t, true, "http://127.0.0.1:9000")
	dialled, err := try(t, p, "https://hooks.example/", "11.22.33.44")
	if len(dialled) > 0 || !errors.Is(err, egress.ErrOffline) {
		t.Errorf("dialled %v, and got %v", dialled, err)
	}
	if dialled, _ := try(t, p, "http://127.0.0.1:9000/"); !slices.Equal(dialled, []string{"127.0.0.1:9000"}) {
		t.Errorf("dialled %v", dialled)
	}
}
