# Model-written for measuring. No rule, list or setting was chosen on it.
language: es
slots:
  trámite: [empadronamiento, renovar el DNI, pagar una multa, licencia de obra, cita previa]
  forma de pago: [efectivo, tarjeta de crédito, transferencia, domiciliación]
  especialidad: [pediatría, dermatología, oftalmología, traumatología, odontología]
  estado del pedido: [pendiente, enviado, entregado, cancelado]
  prenda: [camiseta, pantalón, abrigo, zapatillas, falda]
  tamaño: [pequeño, mediano, grande]
  avería: [sin señal, internet lento, router apagado, pantalla rota]
  vivienda: [piso, chalet, ático, estudio]
  momento: [mañana, tarde, noche]
  mascota: [perro, gato, conejo, pájaro]
  bebida: [zumo, cerveza, refresco, vino tinto, agua con gas]
  combustible: [gasolina, diésel, eléctrico, híbrido]
