package main

import "time"

// idle watches a server that nobody uses, once its hotels are set up and its chores of start-up are done.
func (b *bench) idle() {
	const settling, watchedSeconds = 15 * time.Second, 30

	r := newReceiver(0)
	defer r.close()
	s := b.start(r)
	defer s.stop()

	s.addHotels(burstHotels, r.url)
	time.Sleep(settling)

	most := 0
	for range watchedSeconds {
		most = max(most, memoryMiB(s.Process, "VmRSS"))
		time.Sleep(time.Second)
	}
	report("resident memory, at most", "%d MiB, of which %d is the program's file", most, memoryMiB(s.Process, "RssFile"))
}
