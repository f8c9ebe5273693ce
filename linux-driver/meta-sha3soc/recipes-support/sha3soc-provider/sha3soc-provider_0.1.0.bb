SUMMARY = "OpenSSL provider for the sha3soc accelerator"
DESCRIPTION = "SHA-3, SHAKE and KMAC on /dev/sha3, for programs that use OpenSSL 3."
SECTION = "libs"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "file://Makefile;endline=1;md5=b2dccaa94b3629a08bfb4f983cad6f89"

DEPENDS += "openssl"

SRC_URI = "file://provider"

S = "${WORKDIR}/provider"

do_install() {
    oe_runmake install DESTDIR=${D} modulesdir=${libdir}/ossl-modules sysconfdir=${sysconfdir}
}

FILES:${PN} += "${libdir}/ossl-modules"

# The tool's package has the udev rule, which gives the device to the group sha3.
RRECOMMENDS:${PN} += "\
    kernel-module-sha3soc \
    sha3soc-sum \
"
