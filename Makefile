GO ?= go
# What `make run` passes to gpulife, as in: make run ARGS=acorn
ARGS ?=

.PHONY: run build test lint mpi test-mpi dist clean

run: build
	@if [ "$$(uname -s)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		echo "There is no display (DISPLAY is not set), so this runs 1000 generations without a window." >&2; \
		./gpulife run --gens 1000 $(ARGS); \
	else \
		./gpulife $(ARGS); \
	fi

build:
	@scripts/packages build run
	@echo "Building gpulife. The first build takes a minute or two." >&2
	$(GO) build -o gpulife .

# The window's tests run alone, since they need a core to draw on.
test:
	@scripts/packages build run test
	$(GO) test -timeout 20m $$($(GO) list ./... | grep -v /windowtest)
	$(GO) test -timeout 20m ./internal/windowtest

lint:
	@scripts/packages build mpi
	$(GO) vet ./...
	$(GO) vet -tags mpi ./...
	CGO_ENABLED=0 $(GO) vet .
	golangci-lint run
	golangci-lint run --build-tags mpi

mpi:
	@scripts/packages build run mpi
	$(GO) build -tags mpi -o gpulife-mpi .

test-mpi:
	@scripts/packages build run mpi
	$(GO) test -tags mpi -run MPI ./internal/cli

dist:
	@scripts/packages build dist
	GO=$(GO) scripts/dist

clean:
	rm -rf gpulife gpulife-mpi dist
