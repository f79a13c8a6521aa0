package demo_test

import (
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/demo"
)

func TestTheDemoListensOnLoopbackOnly(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		if _, err := demo.Listen(address); err == nil || !strings.Contains(err.Error(), "only on a loopback address") {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestTheDemoTakesAFreePortWhenTheUsualOneIsTaken(t *testing.T) {
	for range 2 {
		listener, err := demo.Listen("")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { listener.Close() })

		if !strings.HasPrefix(listener.Addr().String(), "127.0.0.1:") {
			t.Errorf("it listens at %s", listener.Addr())
		}
	}
}
