# SPDX-License-Identifier: MIT
# `sha3soc layer` puts lib/ beside these sources: the catalogue, KMAC's framing and the headers.

modulesdir ?= $(shell pkg-config --variable=modulesdir libcrypto)
sysconfdir ?= /etc
CFLAGS ?= -O2 -Wall -Wextra

SOURCES := $(wildcard *.c) $(addprefix lib/sha3soc_,algorithm.c function.c construction.c)

# Lazy binding would spill the registers, and so parts of a key, onto the stack.
sha3soc.so: $(SOURCES) $(wildcard *.h lib/*.h)
	$(CC) -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Ilib $(CPPFLAGS) $(CFLAGS) -fPIC -fvisibility=hidden \
		$(SOURCES) -shared -Wl,-z,now,-z,defs $(LDFLAGS) -lcrypto -o $@

install: sha3soc.so
	$(if $(modulesdir),,$(error set modulesdir to what `openssl info -modulesdir` prints))
	install -D -t $(DESTDIR)$(modulesdir) sha3soc.so
	install -D -m 0644 -t $(DESTDIR)$(sysconfdir)/ssl sha3soc.cnf

clean:
	$(RM) sha3soc.so

.PHONY: install clean
