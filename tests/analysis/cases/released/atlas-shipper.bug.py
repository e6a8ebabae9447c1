# expect: join-before-drain
import multiprocessing
import queue


class Shipper:
    def __init__(self, lanes=2):
        self.lanes = lanes
        self.couriers = []
        self.parcels = multiprocessing.JoinableQueue(maxsize=lanes)
        self.receipts = multiprocessing.Queue()
        self.complaints = multiprocessing.Queue()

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
            if not parcel:
                self.parcels.task_done()
                break
            try:
                self.receipts.put({"sheet": int(parcel["sheet"]), "seal": "f" * 900})
            except Exception as error:
                self.complaints.put(str(error))
            finally:
                self.parcels.task_done()

    def _check(self):
        try:
            complaint = self.complaints.get_nowait()
        except queue.Empty:
            return
        self.close()
        raise RuntimeError(complaint)

    def ship(self, sheet):
        self._hire()
        self._check()
        self.parcels.put({"sheet": sheet})

    def manifest(self, wanted):
        self.parcels.join()
        return [self.receipts.get(timeout=1) for _ in range(wanted)]

    def close(self):
        for _ in self.couriers:
            self.parcels.put(None)
        for courier in self.couriers:
            courier.join()


def main():
    sheets = [str(n) for n in range(200)] + ["index"] + [str(n) for n in range(200)]
    shipper = Shipper()
    try:
        for sheet in sheets:
            shipper.ship(sheet)
        print(len(shipper.manifest(len(sheets))))
    except (RuntimeError, queue.Empty) as error:
        print("shipment abandoned:", error)


if __name__ == "__main__":
    main()
