# expect: nothing
import multiprocessing
import queue


class Shipper:
    def __init__(self, lanes=2):
        self.lanes = lanes
        self.couriers = []
        self.parcels = multiprocessing.JoinableQueue(maxsize=lanes)
        self.receipts = multiprocessing.Queue(maxsize=1000)
        self.filed = []

    def _hire(self):
        if self.couriers:
            return
        for _ in range(self.lanes):
            courier = multiprocessing.Process(target=self._deliver)
            courier.start()
            self.couriers.append(courier)

    def _deliver(self):
        while True:
            parcel = self.parcels.get()
            try:
                if parcel is None:
                    break
                self.receipts.put({"sheet": int(parcel["sheet"]), "seal": "f" * 900})
            except Exception as error:
                self.receipts.put({"fault": str(error)})
            finally:
                self.parcels.task_done()

    def _collect(self, wanted):
        while len(self.filed) < wanted:
            try:
                self.filed.append(self.receipts.get(timeout=0.2))
            except queue.Empty:
                if not all(courier.is_alive() for courier in self.couriers):
                    raise RuntimeError("a courier died")

    def ship(self, sheet, position):
        self._hire()
        self.parcels.put({"sheet": sheet}, timeout=2)
        self._collect(position + 1)
        if "fault" in self.filed[-1]:
            raise RuntimeError(self.filed[-1]["fault"])

    def close(self):
        for _ in self.couriers:
            try:
                self.parcels.put(None, timeout=2)
            except queue.Full:
                break
        for courier in self.couriers:
            courier.join(2)
            courier.terminate()


def main():
    sheets = [str(n) for n in range(200)] + ["index"] + [str(n) for n in range(200)]
    shipper = Shipper()
    try:
        for position, sheet in enumerate(sheets):
            shipper.ship(sheet, position)
    except (RuntimeError, queue.Full) as error:
        print("shipment abandoned:", error)
    finally:
        shipper.close()


if __name__ == "__main__":
    main()
