package org.jobverdict.console.signin;

import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.net.InetAddress;

/** An IP address, or a range of them. No name is ever looked up. */
record Network(String text, BigInteger base, int bytes, int freeBits) {
  static Network of(String text) {
    String[] parts = text.strip().split("/", 2);
    byte[] base = NetUtil.createByteArrayFromIpAddressString(parts[0]);
    if (base == null
        || (parts.length == 2
            && (!parts[1].matches("[1-9]\\d{0,2}")
                || Integer.parseInt(parts[1]) > base.length * 8))) {
      throw new IllegalArgumentException("addresses must look like 10.0.0.5 or 10.0.0.0/28");
    }
    int free = parts.length == 2 ? base.length * 8 - Integer.parseInt(parts[1]) : 0;
    return new Network(text.strip(), new BigInteger(1, base), base.length, free);
  }

  boolean contains(InetAddress address) {
    byte[] other = address.getAddress();
    return other.length == bytes && base.xor(new BigInteger(1, other)).bitLength() <= freeBits;
  }
}
