//go:build mpi

// Package mpi binds the few MPI calls that package cluster needs. MPI's own
// error handler stays in place, so a failed call ends the whole job.
package mpi

/*
#cgo pkg-config: ompi-c
#include <mpi.h>
#include <sched.h>
#include <time.h>

// Go moves a goroutine between threads, so any thread must be allowed to call MPI.
static int start(int *rank, int *size) {
	int provided;
	MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
	MPI_Comm_rank(MPI_COMM_WORLD, rank);
	MPI_Comm_size(MPI_COMM_WORLD, size);
	return provided >= MPI_THREAD_SERIALIZED;
}

// MPI's blocking calls spin, on a core that another rank may need. So waits
// poll, and sleep between polls once they have lasted a while.
static void idle(double since) {
	double waited = MPI_Wtime() - since;
	if (waited < 200e-6) {
		sched_yield();
	} else {
		nanosleep(&(struct timespec){.tv_nsec = waited < 0.1 ? 20000 : 500000}, NULL);
	}
}

// A synchronous send keeps a fast sender from filling the receiver's memory.
static void beginSend(const void *data, int size, int to, MPI_Request *request) {
	MPI_Issend(data, size, MPI_BYTE, to < 0 ? MPI_PROC_NULL : to, 0, MPI_COMM_WORLD, request);
}

static void finishSend(MPI_Request *request) {
	double since = MPI_Wtime();
	for (int done; MPI_Test(request, &done, MPI_STATUS_IGNORE), !done;) {
		idle(since);
	}
}

static int awaitSize(int from) {
	double since = MPI_Wtime();
	MPI_Status status;
	for (int arrived; MPI_Iprobe(from, 0, MPI_COMM_WORLD, &arrived, &status), !arrived;) {
		idle(since);
	}
	int size;
	MPI_Get_count(&status, MPI_BYTE, &size);
	return size;
}

static void receive(void *data, int size, int from) {
	MPI_Recv(data, size, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}
*/
import "C"

import (
	"errors"
	"math"
	"runtime"
	"unsafe"
)

// World is every rank of the job. One goroutine may use it at a time.
type World struct{ rank, size C.int }

// Start joins the job. A process may call it once.
func Start() (*World, error) {
	// If it fails, only the thread that started MPI may finish it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	w := &World{}
	if C.start(&w.rank, &w.size) == 0 {
		w.Finish()
		return nil, errors.New("this MPI library lacks MPI_THREAD_SERIALIZED; use one that is built with threads")
	}
	return w, nil
}

// Finish leaves the job, as every rank must before it exits.
func (*World) Finish() { C.MPI_Finalize() }

// Rank counts from zero.
func (w *World) Rank() int { return int(w.rank) }

// Size is the number of ranks.
func (w *World) Size() int { return int(w.size) }

// Exchange sends a message to one rank while it receives one from another. A
// negative rank leaves that half out.
func (*World) Exchange(to int, message []byte, from int) (received []byte) {
	if len(message) > math.MaxInt32 {
		panic("an MPI message holds less than 2 GiB")
	}
	// MPI keeps the address until the send is finished.
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(address(message))

	var request C.MPI_Request
	C.beginSend(address(message), C.int(len(message)), C.int(to), &request)
	if from >= 0 {
		received = make([]byte, C.awaitSize(C.int(from)))
		C.receive(address(received), C.int(len(received)), C.int(from))
	}
	C.finishSend(&request)
	return received
}

func address(data []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }
