package demo

import (
	"fmt"
	"net"
	"net/netip"
	"net/url"
)

const (
	usualAddress = "127.0.0.1:8080"
	anyFreePort  = "127.0.0.1:0"
)

// Listen opens a loopback address. Without one, it takes port 8080 or else any that is free.
func Listen(address string) (net.Listener, error) {
	if address == "" {
		if listener, err := net.Listen("tcp", usualAddress); err == nil {
			return listener, nil
		}
		address = anyFreePort
	}

	if !isLoopback(address) {
		return nil, fmt.Errorf(
			"the demo signs every visitor in, so it listens only on a loopback address such as %s, not on %q",
			usualAddress, address)
	}
	return net.Listen("tcp", address)
}

// isLoopback goes by spelling: a web site can make its own name resolve to this machine.
func isLoopback(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}
