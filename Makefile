BINARY := wasm/ghostty-vt.wasm
INSTALLED := node_modules/.package-lock.json

# $(call option,FROM,from) gives --from="$FROM" if FROM is on make's command line. The shell expands
# the value, so it stays one argument.
option = $(if $(findstring command line,$(origin $1)),--$2="$$$1")

.PHONY: demo test test-all check lint bench soak fuzz api wasm pin clean distclean

demo: $(BINARY)
	@npm run --silent build
	npx tsx examples/demo.ts

test: $(BINARY)
	npm test

test-all: $(BINARY)
	SLOW=1 npm test

check: lint test

lint: $(INSTALLED)
	npm run lint
	npm run typecheck

bench: $(BINARY)
	npx tsx bench/index.ts $(ONLY)

soak: $(BINARY)
	npx tsx scripts/soak.ts $(call option,RUNS,runs) $(call option,POOL,pool) $(ONLY)

fuzz: $(BINARY)
	npx tsx scripts/fuzz/index.ts $(call option,TIME,seconds) $(call option,SEED,seed) $(ONLY)

api: $(INSTALLED)
	@npm run --silent build
	npx tsx scripts/api-report.ts --write

wasm: $(INSTALLED)
	@npm run --silent wasm -- $(call option,FROM,from)

pin: $(INSTALLED)
	@npm run --silent pin -- $(call option,COMMIT,commit) $(call option,PACKAGE,package) \
		$(call option,FILE,file) $(call option,URL,url) $(call option,SHA256,sha256)

clean:
	rm -rf dist .ghostspec ghostspec-*.tgz wasm/*.tmp

# The download cache stays, since other checkouts share it.
distclean: clean
	rm -rf node_modules $(BINARY)

# Without scripts, so that `make wasm FROM=file` works where the pinned binary cannot be had.
# A node_modules that is a link belongs to another checkout.
$(INSTALLED): package-lock.json
	@test -L node_modules || { npm install --no-save --ignore-scripts --no-audit --no-fund && touch $@; }

# A build given with FROM stays until the pin moves.
$(BINARY): wasm/pin.json | $(INSTALLED)
	@npm run --silent wasm
