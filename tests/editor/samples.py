"""A small project to type in."""

LEDGER = """package shop;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Keeps what was sold. */
public class Ledger {
    private final List<Receipt> receipts = new ArrayList<>();
    private Map<String, List<Receipt>> byTill;

    public void record(Receipt receipt) {
        receipt.stampWithDate("dd/MM");
        receipts.add(receipt);
    }

    public int total(int discount) {
        int sum = 0; // in cents
        for (int i = 0; i < receipts.size(); i++) {
            Receipt each = receipts.get(i);
            each.stampWithDate("a rather long format");
            sum += each.amount() >> 1;
        }
        if (sum > discount) {
            return sum - discount;
        } else {
            return '0' - 48;
        }
    }
}
"""

TILL = """package shop;

public class Till {
    public void close(Receipt last) {
        last.stampWithDate("HH:mm");
        System.out.println(last.amount());
    }
}
"""

PROJECT = {"shop/Ledger.java": LEDGER, "shop/Till.java": TILL}
REFUND = "package shop;\n\nclass Refund {\n    void undo(Receipt original) {\n        original."

CRYPTIC = """class Frame {
  int checksum(byte[] body) {
    int h = ~0, i = body.length, k;
    for (; i-- > 0 & h != 0 | i > 7; h ^= -~h >>> 3 ^ i << 2)
      h += (k = body[i] & 255) > 127 == i % 2 < 1 ? ~k << 5 | k >>> 3 & ~h : - -k ^ h-- >> 1;
    return h ^= h >>> 16 & -h | ~i * ++h;
  }
}
"""
