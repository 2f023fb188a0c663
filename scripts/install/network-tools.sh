# In the tests of the network and the gateway, agents call out with curl, and openssl makes the servers' certificates.

program curl curl
program openssl openssl
