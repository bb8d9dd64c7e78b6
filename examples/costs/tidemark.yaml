# Actual costs and open commitments from CSV files, summed by cost center and period.
#
#   ./tidemark run examples/costs/tidemark.yaml
#
# A second run finds nothing new. Put a further file into actuals/ or commitments/ and run it
# again: only that file is read, and the totals move by the difference.

sources:
  # One file for each month. A line that comes again is a correction: the February file moves
  # document 0000100003 to another cost center.
  actuals:
    files: actuals/*.csv
    key: [document_no, line_no]
    figures: [amount]
    fields:
      document_no: text            # text keeps the leading zeros
      line_no: integer
      posting_date: date
      cost_center: text
      period: text
      cost_element: text
      amount: decimal(15,2)        # the files' "description" is not declared, so it is text

  # What is ordered and not yet invoiced. A row gives an order item's new open amount, and
  # "D" in the column "recordmode" says that the item is closed.
  commitments:
    files: commitments/*.csv
    key: [order_no, item_no]
    figures: [open_amount]
    images: [after, delete]
    fields:
      order_no: text
      item_no: integer
      due_date: date
      cost_center: text
      period: text
      open_amount: decimal(15,2)

stores:
  # Standard stores hold the latest row of each key, and log what each request changed.
  actuals:                         # the table ods.actuals
    from: {source: actuals}
  commitments:
    from: {source: commitments}

  # The mart sums both change logs, so a corrected line is taken back before it is added again.
  totals:
    kind: mart
    key: [cost_center, period]
    from:
      - store: actuals
        map: {actual: amount}
      - store: commitments
        map: {committed: open_amount}
